package io.nifikinesis.demo;

import io.nifikinesis.realnifi.Group;
import java.util.List;
import java.util.Map;

/** A place for dead letters, with the shipped flows that lead to it and back. */
interface Route {
    /** The details are lines that say why it failed. */
    record DeadLetter(String key, byte[] payload, List<String> details) {}

    String flow();

    Map<String, String> parameters();

    /** Cheap enough to poll. */
    int delivered();

    /** The names of the flow's queues for what it could not deliver. */
    List<String> parkingLots();

    List<DeadLetter> deadLetters(Group flow);

    /** Runs the replay flow over what is there now, and returns once it has no more to send. */
    void replay(Stage stage, String target);
}
