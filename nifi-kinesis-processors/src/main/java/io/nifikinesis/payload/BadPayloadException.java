package io.nifikinesis.payload;

/** The bytes are at fault, so trying again cannot help. The reason is short and never quotes them. */
public final class BadPayloadException extends Exception {

    private static final long serialVersionUID = 1;

    private final String reason;

    /** Has no stack trace, so that a bad message costs about as much as a good one. */
    public BadPayloadException(String reason) {
        super(reason, null, false, false);
        this.reason = reason;
    }

    public String reason() {
        return reason;
    }
}
