package io.nifikinesis.shards;

/** Stored positions cannot be trusted, and reading must wait for a person. The message gives the remedy. */
public final class UnusableStateException extends RuntimeException {

    public UnusableStateException(String message) {
        super(message);
    }

    public UnusableStateException(String message, Throwable cause) {
        super(message, cause);
    }
}
