package io.nifikinesis.processors.output;

enum ProcessingStrategy {
    FLOW_FILE,
    LINE_DELIMITED,
    DEMARCATOR,
    RECORD,
    JSON
}
