package io.nifikinesis.testkit;

/** The errors of Kinesis and Firehose, each with its name on the wire and its HTTP status. */
public enum AwsError {
    ACCESS_DENIED("AccessDeniedException", 400),
    DRY_RUN("DryRunOperationException", 400),
    EXPIRED_ITERATOR("ExpiredIteratorException", 400),
    EXPIRED_NEXT_TOKEN("ExpiredNextTokenException", 400),
    EXPIRED_TOKEN("ExpiredTokenException", 400),
    INTERNAL_FAILURE("InternalFailureException", 500),
    INVALID_ARGUMENT("InvalidArgumentException", 400),
    INVALID_KMS_RESOURCE("InvalidKMSResourceException", 400),
    INVALID_SIGNATURE("InvalidSignatureException", 400),
    INVALID_SOURCE("InvalidSourceException", 400),
    KMS_ACCESS_DENIED("KMSAccessDeniedException", 400),
    KMS_DISABLED("KMSDisabledException", 400),
    KMS_INVALID_STATE("KMSInvalidStateException", 400),
    KMS_NOT_FOUND("KMSNotFoundException", 400),
    KMS_OPT_IN_REQUIRED("KMSOptInRequired", 400),
    KMS_THROTTLING("KMSThrottlingException", 400),
    LIMIT_EXCEEDED("LimitExceededException", 400),
    MISSING_AUTHENTICATION_TOKEN("MissingAuthenticationTokenException", 400),
    RESOURCE_IN_USE("ResourceInUseException", 400),
    RESOURCE_NOT_FOUND("ResourceNotFoundException", 400),
    SERIALIZATION("SerializationException", 400),
    SERVICE_UNAVAILABLE("ServiceUnavailableException", 500),
    THROTTLING("ThrottlingException", 400),
    THROUGHPUT_EXCEEDED("ProvisionedThroughputExceededException", 400),
    TOO_MANY_REQUESTS("TooManyRequestsException", 429),
    UNKNOWN_OPERATION("UnknownOperationException", 400),
    UNRECOGNIZED_CLIENT("UnrecognizedClientException", 400),
    VALIDATION("ValidationException", 400);

    private final String type;
    private final int status;

    AwsError(String type, int status) {
        this.type = type;
        this.status = status;
    }

    /** The error's name in a failed call's reply. */
    public String type() {
        return type;
    }

    /** The error's name in a rejected entry of a batch. */
    public String entryCode() {
        return this == INTERNAL_FAILURE ? "InternalFailure" : type;
    }

    int status() {
        return status;
    }

    Refusal with(String message) {
        return new Refusal(this, message);
    }
}
