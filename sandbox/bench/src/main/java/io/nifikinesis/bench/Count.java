package io.nifikinesis.bench;

/** An amount of work: good records, bad messages, and the bytes of both once decoded. */
record Count(long records, long failures, long bytes) {
    static final Count NONE = new Count(0, 0, 0);

    Count plus(Count other) {
        return new Count(records + other.records, failures + other.failures, bytes + other.bytes);
    }

    long messages() {
        return records + failures;
    }

    /** A writer may spell a value more briefly than it came, so bytes get some room. Counts get none. */
    boolean accountsFor(Count sent) {
        return records == sent.records && failures == sent.failures && bytes * 10 >= sent.bytes * 9;
    }
}
