package io.nifikinesis.realnifi;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A flow registry client. */
public final class Registry extends Component {
    Registry(NiFi nifi, String id) {
        super(nifi, "controller/registry-clients", id);
    }

    public List<String> flows(String bucket) {
        return rest.get(flowsPath(bucket))
                .path("versionedFlows")
                .valueStream()
                .map(flow -> flow.at("/versionedFlow/flowId").asText())
                .toList();
    }

    /** Imports a flow's latest version as a version-controlled group, with a parameter context of its own. */
    public Group importFlow(Group parent, String bucket, String flow) {
        return nifi.group(rest.create(
                parent.path + "/process-groups?parameterContextHandlingStrategy=REPLACE",
                Map.of("position", parent.nextPosition(), "versionControlInformation", latest(bucket, flow))));
    }

    /** Change Version, as in the UI: NiFi stops and starts whatever changes. */
    public void changeToLatestVersion(Group group, String bucket, String flow) {
        Map<String, String> version = new HashMap<>(latest(bucket, flow));
        version.put("groupId", group.id());
        String requests = "/versions/update-requests";
        JsonNode reply = rest.post(
                requests + group.path,
                Map.of("processGroupRevision", group.revision(), "versionControlInformation", version));
        rest.follow(requests, reply, "request");
    }

    private Map<String, String> latest(String bucket, String flow) {
        JsonNode version = rest.get(flowsPath(bucket) + "/" + flow + "/versions")
                .at("/versionedFlowSnapshotMetadataSet/0/versionedFlowSnapshotMetadata/version");
        return Map.of("registryId", id(), "bucketId", bucket, "flowId", flow, "version", version.asText());
    }

    private String flowsPath(String bucket) {
        return "/flow/registries/" + id() + "/buckets/" + bucket + "/flows";
    }
}
