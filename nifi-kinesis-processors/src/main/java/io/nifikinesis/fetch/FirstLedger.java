package io.nifikinesis.fetch;

import io.nifikinesis.aws.AwsClients;
import io.nifikinesis.aws.AwsFailure;
import io.nifikinesis.aws.AwsSettings;
import io.nifikinesis.shards.CheckpointImport;
import io.nifikinesis.shards.Ledger;
import io.nifikinesis.shards.Position;
import io.nifikinesis.shards.Start;
import io.nifikinesis.shards.StreamIdentity;
import io.nifikinesis.shards.UnusableStateException;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;

/** Turns the start-up setting into the ledger that an empty state begins with. */
public final class FirstLedger {

    private FirstLedger() {}

    /** LATEST becomes the time at which the processor started, so that no later restart or reshard skips anything. */
    public static Ledger of(Start start, StreamView view, long startedNanos, AwsSettings aws) {
        StreamIdentity stream = view.identity();
        return switch (start) {
            case Start.TrimHorizon oldest -> Ledger.begin(stream, Position.OLDEST, start.toString());
            case Start.Latest latest ->
                Ledger.begin(stream, new Position.From(view.millisAt(startedNanos)), start.toString());
            case Start.AtTimestamp at ->
                Ledger.begin(stream, new Position.From(at.time().toEpochMilli()), start.toString());
            case Start.Import from -> imported(from, view, aws);
        };
    }

    private static Ledger imported(Start.Import from, StreamView view, AwsSettings aws) {
        StreamIdentity stream = view.identity();
        try (AwsClients clients = new AwsClients(aws)) {
            DynamoDbClient dynamoDb = clients.dynamoDb();
            return CheckpointImport.ledger(
                    from,
                    stream,
                    view.lineage(),
                    CheckpointImport.read(dynamoDb, from.source(), from.table(), stream.arn(), stream.created()));
        } catch (SdkException e) {
            String read = from.source() == CheckpointImport.Source.KCL ? "Scan" : "Query";
            throw new UnusableStateException(
                    "Cannot import %s, so nothing is read yet: %s"
                            .formatted(from, AwsFailure.of(e).explain("dynamodb:DescribeTable and dynamodb:" + read)),
                    e);
        }
    }
}
