package io.nifikinesis.processors.put;

import org.apache.nifi.components.DescribedValue;

/** How a FlowFile is cut into messages. */
public enum InputFormat implements DescribedValue {
    FLOW_FILE("The whole content is one message, byte for byte."),
    RECORDS("Each record from 'Record Reader', as 'Record Writer' writes it."),
    LINES("Each line that is not blank, without its line end."),
    JSON("Each value of NDJSON or each element of an array, token for token, on one line.");

    private final String description;

    InputFormat(String description) {
        this.description = description;
    }

    @Override
    public String getValue() {
        return name();
    }

    @Override
    public String getDisplayName() {
        return name();
    }

    @Override
    public String getDescription() {
        return description;
    }
}
