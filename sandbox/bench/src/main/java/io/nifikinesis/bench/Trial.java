package io.nifikinesis.bench;

import java.io.IOException;

/** One contender in one case. */
record Trial(Case in, String contender, Measurement measurement) {
    static final String STOCK = "stock";

    /** Work that several contenders do on the same data. */
    record Case(String name, String description) {}

    interface Measurement {
        Result take(Lab lab, Trial trial) throws IOException, InterruptedException;
    }

    String id() {
        return in.name() + "/" + contender;
    }

    /** The id in a form that suits files, streams and tables. */
    String slug() {
        return in.name() + "." + contender;
    }

    boolean isNamed(String name) {
        return name.equals(in.name()) || name.equals(id());
    }

    boolean isStock() {
        return contender.equals(STOCK);
    }
}
