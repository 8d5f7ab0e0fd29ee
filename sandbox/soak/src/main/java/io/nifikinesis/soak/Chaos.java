package io.nifikinesis.soak;

import static io.nifikinesis.soak.Stage.insist;

import com.google.common.util.concurrent.Uninterruptibles;
import io.nifikinesis.realnifi.Node;
import io.nifikinesis.realnifi.Patience;
import io.nifikinesis.realnifi.Processor;
import io.nifikinesis.realnifi.StandIns;
import io.nifikinesis.testkit.AwsError;
import io.nifikinesis.testkit.Fault;
import io.nifikinesis.testkit.Operation;
import java.time.Duration;
import java.util.List;
import java.util.Random;

/** Makes a disturbance happen, and returns once it is over. Node 0 is never ended, so that a leak can build up there. */
final class Chaos {

    private static final Duration LONGER_THAN_A_LEASE = Duration.ofSeconds(40);

    private final Stage stage;
    private final Random random;
    private final boolean brief;

    Chaos(Stage stage, Random random, boolean brief) {
        this.stage = stage;
        this.random = random;
        this.brief = brief;
    }

    void cause(Disturbance disturbance) {
        Node mortal = stage.cluster.node(1);
        switch (disturbance) {
            case KILL_NODE -> outage(mortal::kill, upTo(20), mortal::start);
            case RESTART_NODE -> outage(mortal::stop, upTo(5), mortal::start);
            case FREEZE_NODE -> pause(LONGER_THAN_A_LEASE);
            case PAUSE_NODE -> pause(upTo(8));
            case RESTART_ZOOKEEPER ->
                outage(stage.cluster.zooKeeper()::kill, upTo(25), stage.cluster.zooKeeper()::start);
            case FILL_QUEUE -> fillQueue();
            case RESTART_CONSUMER -> restart(stage.consumer);
            case RESTART_PUBLISHERS ->
                List.of(stage.publisher, stage.deadLetterPublisher).forEach(this::restart);
            case SPLIT_SHARD -> {
                List<String> open = stage.source.openShardIds();
                stage.source.split(open.get(random.nextInt(open.size())));
            }
            case MERGE_SHARDS -> {
                List<String> open = stage.source.openShardIds();
                if (open.size() > 1) {
                    int left = random.nextInt(open.size() - 1);
                    stage.source.merge(open.get(left), open.get(left + 1));
                }
            }
            case THROTTLE ->
                inject(
                        Fault.rejectEntries(0.5, random.nextLong()),
                        Fault.fail(AwsError.THROUGHPUT_EXCEEDED)
                                .on(Operation.GET_RECORDS, Operation.GET_SHARD_ITERATOR)
                                .probability(0.5, random.nextLong()));
            case DROP_REPLIES -> inject(Fault.dropReply().probability(0.2, random.nextLong()));
            case EXPIRE_ITERATORS -> {
                stage.source.expireIterators();
                inject(Fault.breakSubscription(AwsError.INTERNAL_FAILURE).times(4));
            }
            case EXPIRE_CREDENTIALS -> {
                stage.aws.credentials().expire(StandIns.ACCESS_KEY);
                hold(upTo(6));
                stage.aws.credentials().acceptAll();
            }
        }
    }

    /** The quiet time between two disturbances. */
    void rest() {
        hold(upTo(8));
    }

    /** Throws away FlowFiles that the consumer has committed, as an operator can. */
    void plantLoss() {
        stage.delivered.stop();
        Patience.await("something to lose").until(() -> stage.delivering.size() > 0);
        stage.delivering.empty();
        stage.delivered.start();
    }

    private void pause(Duration time) {
        Node node = stage.cluster.node(random.nextInt(2));
        outage(node::pause, time, node::resume);
    }

    private void outage(Runnable begin, Duration time, Runnable end) {
        begin.run();
        hold(time);
        end.run();
        stage.awaitWhole();
    }

    private void fillQueue() {
        insist(stage.delivered::stop);
        Patience.await("back pressure").ignoreExceptions().until(() -> stage.consumed.size() >= Stage.QUEUE_LIMIT);
        hold(upTo(35));
        insist(stage.delivered::start);
    }

    private void restart(Processor processor) {
        insist(processor::stop);
        insist(processor::start);
    }

    private void inject(Fault... faults) {
        List.of(faults).forEach(stage.aws::inject);
        hold(upTo(6));
        List.of(faults).forEach(Fault::remove);
    }

    /** From half of this many seconds to all of them, or in a brief run from one second to two. */
    private Duration upTo(int seconds) {
        int most = 1000 * (brief ? 2 : seconds);
        return Duration.ofMillis(random.nextInt(most / 2, most));
    }

    private static void hold(Duration time) {
        Uninterruptibles.sleepUninterruptibly(time);
    }
}
