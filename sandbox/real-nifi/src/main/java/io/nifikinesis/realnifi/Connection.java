package io.nifikinesis.realnifi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.Map;

/** A connection and its queue. */
public final class Connection extends Component {
    Connection(NiFi nifi, String id) {
        super(nifi, "connections", id);
    }

    /** How many FlowFiles wait in it. */
    public int size() {
        return entity().at("/status/aggregateSnapshot/flowFilesQueued").asInt();
    }

    /** The first hundred FlowFiles, which is all that NiFi lists. They stay in the queue. */
    public List<FlowFile> flowFiles() {
        return rest.submit(queue() + "/listing-requests", Map.of(), "listingRequest")
                .path("flowFileSummaries")
                .valueStream()
                .map(this::read)
                .toList();
    }

    /** Sets the number of FlowFiles at which back pressure starts. */
    public void limit(int flowFiles) {
        update(Map.of("backPressureObjectThreshold", flowFiles));
    }

    /** Points it at something else, with its queue. The present destination must be stopped, or a funnel. */
    public void moveTo(Connectable destination) {
        update(Map.of("destination", destination.endpoint()));
    }

    public void empty() {
        rest.submit(queue() + "/drop-requests", Map.of(), "dropRequest");
    }

    private FlowFile read(JsonNode summary) {
        String flowFile = queue() + "/flowfiles/" + summary.path("uuid").asText();
        String node = summary.hasNonNull("clusterNodeId")
                ? "?clusterNodeId=" + summary.path("clusterNodeId").asText()
                : "";
        return new FlowFile(
                Rest.strings(rest.get(flowFile + node).at("/flowFile/attributes")),
                summary.path("size").asLong() == 0 ? new byte[0] : rest.download(flowFile + "/content" + node));
    }

    private String queue() {
        return "/flowfile-queues/" + id();
    }
}
