package io.nifikinesis.processors.output;

enum OutputStrategy {
    USE_VALUE,
    USE_WRAPPER,
    INJECT_METADATA
}
