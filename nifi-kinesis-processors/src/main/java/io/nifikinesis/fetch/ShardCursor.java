package io.nifikinesis.fetch;

import io.nifikinesis.payload.StreamRecord;
import io.nifikinesis.shards.Checkpoint;
import io.nifikinesis.shards.Position;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** How far a shard has been fetched. Cuts from each page what was read before, and what lies past the end time. */
final class ShardCursor {

    private final long endMillis;
    private Checkpoint fetched;

    ShardCursor(Checkpoint from, long endMillis) {
        this.fetched = from;
        this.endMillis = endMillis;
    }

    Checkpoint fetched() {
        return fetched;
    }

    /**
     * Moves past a page.
     *
     * @param endsShard whether the page is known to be the shard's last
     * @param openedAtMillis no later than Kinesis made the page
     */
    Chunk advance(Page page, boolean endsShard, long openedAtMillis, long nowMillis) {
        List<StreamRecord> fresh = unseen(page.records());
        int kept = 0;
        while (kept < fresh.size() && fresh.get(kept).arrivalMillis() < endMillis) {
            kept++;
        }
        boolean cut = kept < fresh.size();
        List<StreamRecord> records = cut ? List.copyOf(fresh.subList(0, kept)) : fresh;
        boolean drained = page.records().isEmpty() && page.millisBehind() == 0;
        boolean paused = cut || (drained && openedAtMillis >= endMillis);

        Position position = records.isEmpty()
                ? fetched.position()
                : new Position.After(records.getLast().sequenceNumber());
        if (!cut && endsShard) {
            position = Position.ENDED;
        } else if (records.isEmpty() && !cut && page.continuation() != null && compare(page.continuation()) > 0) {
            position = new Position.After(page.continuation());
        }
        // A quiet shard that is opened again starts far behind, which does not undo what was known to be read.
        long asOf = records.isEmpty()
                ? Math.max(fetched.asOfMillis(), nowMillis - page.millisBehind())
                : records.getLast().arrivalMillis();
        // Only a pause may reach the end time: that is how the other nodes learn of it.
        fetched = new Checkpoint(position, paused ? endMillis : Math.min(asOf, endMillis - 1));
        return new Chunk(records, fetched, page.millisBehind(), paused || fetched.isEnded());
    }

    private List<StreamRecord> unseen(List<StreamRecord> records) {
        int first = 0;
        while (first < records.size() && compare(records.get(first).sequenceNumber()) <= 0) {
            if (fetched.position() instanceof Position.Within(String number, long member)
                    && number.equals(records.get(first).sequenceNumber())) {
                List<StreamRecord> rest = new ArrayList<>(records.subList(first, records.size()));
                rest.set(0, rest.getFirst().startingAt(member + 1));
                return rest;
            }
            first++;
        }
        return first == 0 ? records : List.copyOf(records.subList(first, records.size()));
    }

    /** Positive if the sequence number lies past the position. */
    private int compare(String sequenceNumber) {
        return switch (fetched.position()) {
            case Position.After after ->
                new BigInteger(sequenceNumber).compareTo(new BigInteger(after.sequenceNumber()));
            case Position.Within within ->
                new BigInteger(sequenceNumber).compareTo(new BigInteger(within.sequenceNumber()));
            default -> 1;
        };
    }
}
