package io.nifikinesis.payload;

/** What the first bytes of a text say about its encoding. */
final class ByteOrderMark {

    static final int MAX_LENGTH = 3;

    private ByteOrderMark() {}

    /** The length of the UTF-8 mark at {@code at}, or 0 if there is none. A UTF-16 mark is refused by name. */
    static int length(byte[] in, int at, int end) throws BadPayloadException {
        if (end - at < 2 || in[at] >= 0) {
            return 0;
        }
        int first = ((in[at] & 0xFF) << 8) | (in[at + 1] & 0xFF);
        if (first == 0xFFFE || first == 0xFEFF) {
            throw new BadPayloadException("The text starts with a UTF-16 byte order mark; convert it to UTF-8");
        }
        return first == 0xEFBB && end - at > 2 && in[at + 2] == (byte) 0xBF ? MAX_LENGTH : 0;
    }
}
