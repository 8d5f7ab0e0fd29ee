package io.nifikinesis.processors.consume;

import io.nifikinesis.shards.StateStore;
import java.io.IOException;
import java.util.Map;
import org.apache.nifi.components.state.Scope;
import org.apache.nifi.components.state.StateManager;
import org.apache.nifi.components.state.StateMap;

/** NiFi's cluster state, written with the StateManager's compare-and-set, which a session's state does not have. */
public record ClusterState(StateManager manager) implements StateStore {

    @Override
    public Snapshot read() throws IOException {
        StateMap state = manager.getState(Scope.CLUSTER);
        return new Snapshot() {
            @Override
            public Map<String, String> values() {
                return state.toMap();
            }

            /** Asks the state itself, because in a stateless group NiFi calls every node standalone. */
            @Override
            public boolean isPrivate() throws IOException {
                return manager.getState(Scope.LOCAL).toMap().equals(state.toMap());
            }

            @Override
            public boolean replace(Map<String, String> values) throws IOException {
                return manager.replace(state, values, Scope.CLUSTER);
            }
        };
    }
}
