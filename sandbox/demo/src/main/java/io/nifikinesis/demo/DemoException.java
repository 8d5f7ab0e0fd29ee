package io.nifikinesis.demo;

/** The demo cannot go on, for a reason that the message explains to its user. */
final class DemoException extends RuntimeException {
    DemoException(String message) {
        super(message);
    }
}
