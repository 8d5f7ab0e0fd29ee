package io.nifikinesis.publish;

import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.AwsFailure.Kind;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.publish.Answer.Rejected;
import io.nifikinesis.publish.Service.WireRecord;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Pattern;

/** Makes one call. If the service refuses it for an argument, halves it until the records at fault stand alone. */
final class Attempt {

    /** Enough to reach several single records of a full call; if all were refused, the records are not the cause. */
    private static final int MAX_BLIND_REFUSALS = 32;

    private static final Pattern NAMES_A_RECORD =
            Pattern.compile("(?i)partition ?key|\\bdata'|record size|records size|HTTP 413");
    private static final Pattern QUOTED_VALUE = Pattern.compile("(?s)Value '.*(?=' at ')'|Value '.*");

    private final Service service;
    private final StreamRef stream;
    private final List<Answer> answers = new ArrayList<>();
    private int blindRefusals;
    private boolean someCallPassed;

    private Attempt(Service service, StreamRef stream) {
        this.service = service;
        this.stream = stream;
    }

    /** One answer for each record, in order. */
    static List<Answer> make(Service service, StreamRef stream, List<WireRecord> records) {
        Attempt attempt = new Attempt(service, stream);
        attempt.send(records);
        return attempt.answers.stream().map(attempt::verdict).toList();
    }

    private void send(List<WireRecord> records) {
        AwsFailure failure;
        try {
            List<Answer> reply = service.put(stream, records);
            if (reply.size() == records.size()) {
                someCallPassed = true;
                answers.addAll(reply);
                return;
            }
            failure = new AwsFailure(Kind.TRANSIENT, "IncompleteReply", "The reply does not cover every record");
        } catch (RuntimeException e) {
            failure = AwsFailure.of(e);
        }
        if (failure.kind() == Kind.INVALID_REQUEST
                && records.size() > 1
                && (blamesRecords(failure) || ++blindRefusals < MAX_BLIND_REFUSALS)) {
            send(records.subList(0, records.size() / 2));
            send(records.subList(records.size() / 2, records.size()));
        } else {
            answers.addAll(Collections.nCopies(records.size(), new Rejected(failure)));
        }
    }

    private boolean blamesRecords(AwsFailure refusal) {
        return someCallPassed
                || NAMES_A_RECORD.matcher(refusal.code() + refusal.message()).find();
    }

    private Answer verdict(Answer answer) {
        if (!(answer instanceof Rejected(AwsFailure failure)) || failure.kind() != Kind.INVALID_REQUEST) {
            return answer;
        }
        // A validation error quotes the value that it refuses.
        AwsFailure discreet = new AwsFailure(
                failure.kind(),
                failure.code(),
                QUOTED_VALUE.matcher(failure.message()).replaceAll("Value"));
        return blindRefusals < MAX_BLIND_REFUSALS && blamesRecords(failure)
                ? new PutOutcome.Invalid(failure.code(), discreet.explain(service.putAction()))
                : new Rejected(discreet);
    }
}
