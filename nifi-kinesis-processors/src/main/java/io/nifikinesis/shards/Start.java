package io.nifikinesis.shards;

import java.time.Instant;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** Where reading begins while the state is empty. Its text names the setting, for the log and the ledger. */
public sealed interface Start {

    /** Whether checkpoints that began at the setting with this text do what this one asks for. */
    default boolean agreesWith(String setting) {
        return toString().equals(setting);
    }

    record TrimHorizon() implements Start {
        /** This is the default, which is what is left when a finished import is switched off. */
        @Override
        public boolean agreesWith(String setting) {
            return Start.super.agreesWith(setting) || setting.contains(Import.IN_TABLE);
        }

        @Override
        public String toString() {
            return "TRIM_HORIZON";
        }
    }

    record Latest() implements Start {
        @Override
        public String toString() {
            return "LATEST";
        }
    }

    record AtTimestamp(Instant time) implements Start {
        @Override
        public String toString() {
            return "AT_TIMESTAMP " + time;
        }
    }

    record Import(CheckpointImport.Source source, String table) implements Start {

        private static final String IN_TABLE = " checkpoints in table ";

        /** A ledger that goes on from the table's positions. Shards that the table does not know yet are read whole. */
        public Ledger ledger(StreamIdentity stream, Lineage lineage, Map<String, Position> positions) {
            Ledger ledger = Ledger.begin(stream, Position.OLDEST, toString());
            Set<String> unfinished = new HashSet<>();
            for (Lineage.Shard shard : lineage.shards()) {
                Position position = positions.get(shard.id());
                // The KCL deletes the leases of finished parents, which Lineage infers from their descendants.
                // Stock NiFi reads children beside their parents, so there a missing row proves nothing.
                if (position == null
                        && (source == CheckpointImport.Source.STOCK_NIFI
                                || shard.parentIds().stream().anyMatch(unfinished::contains))) {
                    position = Position.OLDEST;
                }
                if (Position.ENDED.equals(position) && !shard.closed()) {
                    throw new UnusableStateException("""
                            Table %s marks %s as finished, but that shard of %s is open, so the table belongs to \
                            another stream. Nothing is read. Correct 'Import Table Name' or 'Stream Name'.""".formatted(table, shard.id(), stream.arn()));
                }
                if (position != null) {
                    ledger.leases().put(shard.id(), new Lease(Checkpoint.at(position), null));
                    if (!position.equals(Position.ENDED)) {
                        unfinished.add(shard.id());
                    }
                }
            }
            // The first round reports those that aged out unfinished. Stock NiFi has no end mark to tell that by.
            positions.forEach((shardId, position) -> {
                if (source == CheckpointImport.Source.KCL || !lineage.hasAgedOut(shardId)) {
                    ledger.leases().putIfAbsent(shardId, new Lease(Checkpoint.at(position), null));
                }
            });
            return ledger;
        }

        @Override
        public String toString() {
            return "the " + source + IN_TABLE + table;
        }
    }
}
