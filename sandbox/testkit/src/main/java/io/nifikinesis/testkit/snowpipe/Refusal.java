package io.nifikinesis.testkit.snowpipe;

/** An error reply. */
final class Refusal extends RuntimeException {

    private static final long serialVersionUID = 1;

    final int status;
    final String code;

    Refusal(int status, String code) {
        super(code, null, false, false);
        this.status = status;
        this.code = code;
    }
}
