package io.nifikinesis.testkit;

/** Ends a call with an error reply. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final AwsError error;
    private final String reason;

    Refusal(AwsError error, String reason) {
        super(error.type() + ": " + reason, null, false, false);
        this.error = error;
        this.reason = reason;
    }

    /** AWS's wording for a request member that breaks a constraint of the API model. */
    static Refusal invalid(String member, String constraint) {
        return AwsError.VALIDATION.with("1 validation error detected: Value at '" + member
                + "' failed to satisfy constraint: Member must " + constraint);
    }

    static void validate(boolean holds, String member, String constraint) {
        if (!holds) {
            throw invalid(member, constraint);
        }
    }

    AwsError error() {
        return error;
    }

    String reason() {
        return reason;
    }
}
