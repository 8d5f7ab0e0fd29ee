package io.nifikinesis.realnifi;

import java.util.Map;

/** A controller service. {@link Group#start} enables it. */
public final class Service extends Component {
    Service(NiFi nifi, String id) {
        super(nifi, "controller-services", id);
    }

    public void set(Map<String, String> properties) {
        update(Map.of("properties", properties));
    }

    public void enable() {
        setRunStatus("ENABLED");
        Patience.await(path + " to be enabled")
                .until(() -> entity().at("/component/state").asText().equals("ENABLED"));
    }
}
