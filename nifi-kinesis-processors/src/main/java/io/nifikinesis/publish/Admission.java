package io.nifikinesis.publish;

import static io.nifikinesis.payload.StreamRecord.MAX_KEY_CHARACTERS;

import com.google.common.base.Utf8;
import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.StreamCalls;
import io.nifikinesis.payload.Bytes;
import io.nifikinesis.publish.PutOutcome.Invalid;
import io.nifikinesis.publish.PutOutcome.Unsent;
import org.jspecify.annotations.Nullable;

/** Finds the messages that can never be sent, before they spoil a call. */
record Admission(Service service, StreamFacts facts, int maxRecordBytes) {

    /** Null if the message may be sent. */
    @Nullable
    Unsent check(OutgoingMessage message) {
        String key = message.key();
        if (key != null && !Bytes.hasUtf8Form(key)) {
            return new Invalid("InvalidPartitionKey", "The partition key holds half of a surrogate pair.");
        }
        if (key != null && key.codePointCount(0, key.length()) > MAX_KEY_CHARACTERS) {
            return new Invalid(
                    "InvalidPartitionKey",
                    "The partition key has %d characters; the limit is %d."
                            .formatted(key.codePointCount(0, key.length()), MAX_KEY_CHARACTERS));
        }
        String forbidden = message.shipment().forbiddenArn();
        if (forbidden != null && facts.hasArn().test(forbidden)) {
            return byFacts(new Invalid(
                    "DeadLetterLoop",
                    "This dead letter came from the stream that it is aimed at, where it would fail again without"
                            + " end. Send dead letters to another stream; if this is one, give it by its ARN."));
        }
        int size = size(message);
        if (size > maxRecordBytes) {
            return byFacts(new Invalid(
                    "RecordTooLarge",
                    "The message is %d bytes%s; the limit is %d."
                            .formatted(size, service.hasKeys() ? " with its key" : "", maxRecordBytes)));
        }
        return null;
    }

    /** A random key can shrink to one character. */
    int size(OutgoingMessage message) {
        String key = message.key();
        return message.data().length() + (key != null ? Utf8.encodedLength(key) : service.hasKeys() ? 1 : 0);
    }

    /** A verdict that rests on facts that could not be had just now is not final. */
    private Unsent byFacts(Invalid verdict) {
        AwsFailure failure = facts.undescribed();
        return failure != null && facts.isProvisional()
                ? new PutOutcome.Failed(failure.code(), failure.explain(StreamCalls.DESCRIBE))
                : verdict;
    }
}
