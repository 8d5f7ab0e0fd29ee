package io.nifikinesis.processors.snowflake;

import com.google.common.collect.ImmutableSet;
import io.nifikinesis.processors.Attributes;
import io.nifikinesis.snowpipe.FileOutcome;
import io.nifikinesis.snowpipe.Pipe;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.apache.nifi.flowfile.FlowFile;
import org.apache.nifi.logging.ComponentLog;
import org.apache.nifi.processor.ProcessSession;
import org.apache.nifi.processor.Relationship;

/** Turns the outcomes of one batch into transfers, attributes, counters and a bulletin for each kind of error. */
public final class SnowpipeRouter {

    public static final String ERROR_CODE = "snowpipe.error.code";

    private static final Relationship SUCCESS = new Relationship.Builder()
            .name("success")
            .description("Snowflake has committed every row.")
            .build();

    public static final Relationship FAILURE = new Relationship.Builder()
            .name("failure")
            .description("The rows were not all committed, and a later try may work. Some may be stored already.")
            .build();

    private static final Relationship INVALID = new Relationship.Builder()
            .name("invalid")
            .description("A row is too large or not a JSON object, and none was sent; or Snowflake rejected rows, and"
                    + " stored the others.")
            .build();

    private static final Relationship EMPTY = new Relationship.Builder()
            .name("empty")
            .description("There are no rows.")
            .build();

    public static final ImmutableSet<Relationship> RELATIONSHIPS = ImmutableSet.of(SUCCESS, FAILURE, INVALID, EMPTY);

    private static final Set<String> ERROR_ATTRIBUTES = Set.of(ERROR_CODE, Attributes.SNOWPIPE_ERROR_MESSAGE);

    private final ProcessSession session;
    private final ComponentLog log;
    private final Predicate<FlowFile> isRetriedByNiFi;
    private final Set<String> reportedCodes = new HashSet<>();

    public SnowpipeRouter(ProcessSession session, ComponentLog log, Predicate<FlowFile> isRetriedByNiFi) {
        this.session = session;
        this.log = log;
        this.isRetriedByNiFi = isRetriedByNiFi;
    }

    public void route(FlowFile flowFile, Pipe pipe, FileOutcome outcome) {
        switch (outcome) {
            case FileOutcome.Committed committed -> {
                FlowFile sent = session.removeAllAttributes(flowFile, ERROR_ATTRIBUTES);
                session.getProvenanceReporter().send(sent, pipe.uri(), committed.rows() + " rows committed", -1, false);
                session.adjustCounter("Rows Committed", committed.rows(), false);
                session.transfer(sent, SUCCESS);
            }
            case FileOutcome.Rejected rejected -> {
                session.adjustCounter("Rows Committed", rejected.rows() - rejected.errors(), false);
                invalid(
                        flowFile,
                        rejected.errors(),
                        "ROWS_REJECTED",
                        ("Snowflake rejected %d of %d rows sent to %s, and stored any others. Compare them with the"
                                        + " table's columns; with ERROR_LOGGING on, its ERROR_TABLE has the reasons.")
                                .formatted(rejected.errors(), rejected.rows(), pipe));
            }
            case FileOutcome.Unsendable unsendable ->
                invalid(flowFile, 1, "UNSENDABLE_ROW", unsendable.reason() + " No row of this FlowFile was sent.");
            case FileOutcome.Failed failed -> {
                session.adjustCounter(
                        isRetriedByNiFi.test(flowFile) ? "Rows Retried" : "Rows Failed", failed.rows(), false);
                refuse(flowFile, FAILURE, failed.cause().code(), failed.cause().explanation());
            }
            case FileOutcome.Unfinished unfinished -> session.transfer(flowFile);
            case FileOutcome.Empty empty -> session.transfer(flowFile, EMPTY);
        }
    }

    public void invalid(FlowFile flowFile, long rows, String code, String message) {
        session.adjustCounter("Rows Invalid", rows, false);
        refuse(flowFile, INVALID, code, message);
    }

    private void refuse(FlowFile flowFile, Relationship relationship, String code, String message) {
        if (reportedCodes.add(code)) {
            log.error("Routing {} and any like it to {}. {}", flowFile, relationship.getName(), message);
        }
        session.transfer(
                session.putAllAttributes(
                        flowFile, Map.of(ERROR_CODE, code, Attributes.SNOWPIPE_ERROR_MESSAGE, message)),
                relationship);
    }
}
