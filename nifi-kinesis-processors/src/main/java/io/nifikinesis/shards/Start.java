package io.nifikinesis.shards;

import java.time.Instant;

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

        @Override
        public String toString() {
            return "the " + source + IN_TABLE + table;
        }
    }
}
