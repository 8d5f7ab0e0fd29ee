package io.nifikinesis.testkit.contract;

import java.util.List;

/** What the contract is run against. */
enum Target {
    LOCAL,
    KINESALITE,
    MOTO,
    AWS;

    /** A Kinesis endpoint of a real account. When it is set, the contract runs there and nowhere else. */
    static final String ENDPOINT_PROPERTY = "contract.endpoint";

    /**
     * How an emulator departs from AWS.
     *
     * @param source the file in the emulator's own code, and what it does there
     */
    record Difference(Target target, Object outcome, String source) {}

    static List<Target> chosen() {
        return System.getProperty(ENDPOINT_PROPERTY) == null ? List.of(LOCAL, KINESALITE, MOTO) : List.of(AWS);
    }

    Difference gives(Object outcome, String source) {
        return new Difference(this, outcome, source);
    }
}
