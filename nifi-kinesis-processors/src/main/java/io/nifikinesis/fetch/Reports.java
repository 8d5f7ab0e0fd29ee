package io.nifikinesis.fetch;

import io.nifikinesis.shards.LeaseProtocol.Round;
import io.nifikinesis.shards.Ledger;
import io.nifikinesis.shards.Position;
import io.nifikinesis.shards.UnusableStateException;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;

/** Tells the operator where reading starts, what holds it up, and when it is over. */
final class Reports {

    private final ReadSettings settings;
    private final Alarms alarms;
    private boolean started;
    private boolean finished;

    Reports(ReadSettings settings, Alarms alarms) {
        this.settings = settings;
        this.alarms = alarms;
    }

    void round(Round round) {
        Ledger ledger = round.ledger();
        if (!started) {
            started = true;
            start(ledger, round.begun());
        }
        for (String shardId : round.agedOut()) {
            alarms.warn(
                    "aged out", shardId, """
                    Messages of %s of %s may have aged out before they were read: the shard left the stream before it \
                    was read to its end. Reading goes on with its oldest descendants. Raise the retention, or keep \
                    the processor running and caught up.""".formatted(shardId, ledger.stream().arn()));
        }
        if (!finished
                && !round.listingIsOld()
                && settings.end() != null
                && round.readable().stream()
                        .allMatch(shardId -> ledger.lease(shardId).checkpoint().asOfMillis() >= settings.endMillis())) {
            finished = true;
            alarms.info("Finished: every shard of %s has been read up to 'Stream End Timestamp', %s."
                    .formatted(ledger.stream().arn(), settings.end()));
        }
    }

    private void start(Ledger ledger, boolean begun) {
        String stream = ledger.stream().arn();
        if (begun) {
            String time = ledger.start() instanceof Position.From(long millis)
                    ? " The first messages are those from " + Instant.ofEpochMilli(millis) + " on."
                    : "";
            alarms.info("Reading %s from %s, because no checkpoints were stored.%s"
                    .formatted(stream, ledger.setting(), time));
        } else if (settings.start().agreesWith(ledger.setting())) {
            alarms.info(
                    "Reading %s from its stored checkpoints, which began at %s.".formatted(stream, ledger.setting()));
        } else {
            alarms.warn("start", stream, """
                    Reading %s from its stored checkpoints, which began at %s, and not from %s: checkpoints win over \
                    that setting. To read from there, stop the processor and clear its state.""".formatted(stream, ledger.setting(), settings.start()));
        }
    }

    void lags(String streamArn, List<Lag> lags) {
        lags.stream()
                .filter(lag -> lag.behind().compareTo(settings.lagThreshold()) > 0)
                .sorted(Comparator.comparing(Lag::behind).reversed())
                .forEach(lag -> alarms.warn("lag", lag.shardId(), lag.explain(streamArn, settings.lagThreshold())));
    }

    void notTriggeredFor(Duration time) {
        if (time.compareTo(settings.lagThreshold()) > 0) {
            alarms.warn("lag", "", """
                    No shard of %s has been read in the %d s since the processor started, because NiFi has not run \
                    it. Relieve the back pressure on its outgoing connections.""".formatted(settings.stream(), time.toSeconds()));
        }
    }

    void cutOff() {
        alarms.warn("cut off", "", """
                This node is not connected to its cluster, so it reads nothing from %s. The other nodes take over \
                its shards. Reading resumes when it is connected again.""".formatted(settings.stream()));
    }

    void unusable(UnusableStateException cause) {
        String message = String.valueOf(cause.getMessage());
        alarms.error("state", message, message);
    }

    void stateFailed(Throwable cause) {
        // The class belongs to NiFi's framework, which a NAR cannot compile against.
        String remedy = cause.getClass().getSimpleName().equals("StateTooLargeException")
                ? "The stream has too many shards for ZooKeeper's limit: raise nifi.zookeeper.jute.maxbuffer in"
                        + " nifi.properties, and jute.maxbuffer on the ZooKeeper servers."
                : "Check NiFi's state provider.";
        alarms.error(
                "state",
                "",
                "Cannot store the checkpoints of %s (%s). Reading pauses if this lasts, and nothing is lost. %s"
                        .formatted(settings.stream(), cause, remedy));
    }
}
