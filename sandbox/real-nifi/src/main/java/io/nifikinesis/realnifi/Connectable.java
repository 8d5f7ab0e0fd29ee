package io.nifikinesis.realnifi;

import java.util.Locale;
import java.util.Map;

/** A processor, port or funnel: something that a connection can start or end at. */
public class Connectable extends Component {
    private final String type;
    private final String groupId;

    Connectable(Group group, String type, String id) {
        super(group.nifi, type.toLowerCase(Locale.ROOT).replace('_', '-') + "s", id);
        this.type = type;
        this.groupId = group.id();
    }

    Map<String, String> endpoint() {
        return Map.of("id", id(), "groupId", groupId, "type", type);
    }
}
