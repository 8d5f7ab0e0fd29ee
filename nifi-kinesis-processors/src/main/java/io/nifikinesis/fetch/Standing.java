package io.nifikinesis.fetch;

/** This node's place in its NiFi cluster. */
public enum Standing {
    ACTIVE,
    /** The processor runs on the primary node alone, and that is another one. */
    STANDBY,
    /** NiFi may be serving local state in place of the cluster's. */
    CUT_OFF
}
