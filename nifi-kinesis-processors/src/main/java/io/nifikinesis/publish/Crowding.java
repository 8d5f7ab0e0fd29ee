package io.nifikinesis.publish;

/** Which keys of a stream had, at one moment, all the messages waiting that they or their shards could use. */
public interface Crowding {

    Crowding NONE = key -> false;

    boolean includes(String key);
}
