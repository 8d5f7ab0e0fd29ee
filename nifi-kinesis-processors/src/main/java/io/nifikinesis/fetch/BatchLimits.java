package io.nifikinesis.fetch;

import java.time.Duration;

/** The most payload that a batch holds, and the longest that its first record waits for more. */
public record BatchLimits(long bytes, Duration duration) {}
