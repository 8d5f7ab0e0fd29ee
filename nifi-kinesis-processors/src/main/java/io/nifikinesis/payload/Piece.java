package io.nifikinesis.payload;

/** A line or JSON value of a larger input, with the range of input bytes that it came from. */
public sealed interface Piece {

    long offset();

    /** Without the line end or comma that follows. */
    long length();

    /** The bytes are the piece's own, and stay valid. */
    record Whole(Bytes bytes, long offset, long length) implements Piece {}

    /** Too long or malformed. It is not held in memory: the range recovers it from the input. */
    record Refused(String reason, long offset, long length) implements Piece {}
}
