package io.nifikinesis.payload;

import java.io.IOException;
import java.io.InputStream;

/** The part of a stream that has been read and not yet skipped. */
final class Window {

    private static final int FIRST_SIZE = 16 * 1024;

    private final InputStream in;
    private final int maxHeld;
    private byte[] array = new byte[FIRST_SIZE];
    private int start;
    private int end;
    private long offset;
    private boolean ended;

    Window(InputStream in, int maxHeld) {
        this.in = in;
        this.maxHeld = Math.max(maxHeld, FIRST_SIZE);
    }

    byte[] array() {
        return array;
    }

    int start() {
        return start;
    }

    int end() {
        return end;
    }

    int held() {
        return end - start;
    }

    /** Where the window starts in the stream. */
    long offset() {
        return offset;
    }

    /** Whether the stream has nothing after the window. */
    boolean ended() {
        return ended;
    }

    void skip(int count) {
        start += count;
        offset += count;
    }

    /** The byte this far into the window; -1 if the stream ends first, or the window cannot reach it. */
    int peek(int index) throws IOException {
        while (index >= held()) {
            if (!extend()) {
                return -1;
            }
        }
        return array[start + index] & 0xFF;
    }

    /** Reads on, which moves the window within its array. False if the stream had ended or the window is full. */
    boolean extend() throws IOException {
        int held = held();
        if (ended || held == maxHeld) {
            return false;
        }
        boolean grow = held > array.length / 2 && array.length < maxHeld;
        byte[] target = grow ? new byte[(int) Math.min(2L * array.length, maxHeld)] : array;
        System.arraycopy(array, start, target, 0, held);
        array = target;
        start = 0;
        end = held + in.readNBytes(array, held, array.length - held);
        ended = end < array.length;
        return true;
    }

    /** Skips a line of any length, and returns the stream offset at which its LF or CRLF starts. */
    long skipLine() throws IOException {
        int previous = -1;
        for (int b = peek(0); b >= 0 && b != '\n'; b = peek(0)) {
            previous = b;
            skip(1);
        }
        long lineEnd = previous == '\r' ? offset - 1 : offset;
        skip(Math.min(1, held()));
        return lineEnd;
    }
}
