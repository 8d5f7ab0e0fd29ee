package io.nifikinesis.standins;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import java.util.zip.CRC32;
import org.apache.nifi.annotation.documentation.CapabilityDescription;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.registry.flow.AbstractFlowRegistryClient;
import org.apache.nifi.registry.flow.BucketLocation;
import org.apache.nifi.registry.flow.FlowLocation;
import org.apache.nifi.registry.flow.FlowRegistryBucket;
import org.apache.nifi.registry.flow.FlowRegistryClientConfigurationContext;
import org.apache.nifi.registry.flow.FlowRegistryException;
import org.apache.nifi.registry.flow.FlowRegistryPermissions;
import org.apache.nifi.registry.flow.FlowVersionLocation;
import org.apache.nifi.registry.flow.RegisterAction;
import org.apache.nifi.registry.flow.RegisteredFlow;
import org.apache.nifi.registry.flow.RegisteredFlowSnapshot;
import org.apache.nifi.registry.flow.RegisteredFlowSnapshotMetadata;

@CapabilityDescription("""
        Stands in for NiFi's Git flow registry clients. It reads a folder in their layout, <bucket>/<flow>.json, and \
        never writes. A flow has one version, named after its content.""")
public class FolderRegistryClient extends AbstractFlowRegistryClient {
    private static final PropertyDescriptor FOLDER = Properties.folder("The folder that holds the buckets.");
    private static final String SUFFIX = ".json";
    /** Stricter than the real clients, which skip a field they do not know: a misspelt one should fail a test. */
    private static final ObjectMapper JSON = new ObjectMapper();

    @Override
    protected List<PropertyDescriptor> getSupportedPropertyDescriptors() {
        return List.of(FOLDER);
    }

    @Override
    public boolean isStorageLocationApplicable(FlowRegistryClientConfigurationContext context, String location) {
        return folder(context).toString().equals(location);
    }

    @Override
    public Set<FlowRegistryBucket> getBuckets(FlowRegistryClientConfigurationContext context, String branch)
            throws IOException {
        return names(folder(context), Files::isDirectory).stream()
                .map(FolderRegistryClient::bucket)
                .collect(toSet());
    }

    @Override
    public FlowRegistryBucket getBucket(FlowRegistryClientConfigurationContext context, BucketLocation location) {
        return bucket(location.getBucketId());
    }

    @Override
    public Set<RegisteredFlow> getFlows(FlowRegistryClientConfigurationContext context, BucketLocation location)
            throws IOException {
        return names(
                        folder(context).resolve(location.getBucketId()),
                        file -> file.toString().endsWith(SUFFIX))
                .stream()
                .map(name -> name.substring(0, name.length() - SUFFIX.length()))
                .map(id -> getFlow(context, new FlowLocation(location.getBranch(), location.getBucketId(), id)))
                .collect(toSet());
    }

    @Override
    public RegisteredFlow getFlow(FlowRegistryClientConfigurationContext context, FlowLocation location) {
        RegisteredFlow flow = new RegisteredFlow();
        flow.setIdentifier(location.getFlowId());
        flow.setName(location.getFlowId());
        flow.setBranch(location.getBranch());
        flow.setBucketIdentifier(location.getBucketId());
        flow.setBucketName(location.getBucketId());
        flow.setVersionCount(1);
        flow.setPermissions(readOnly());
        return flow;
    }

    @Override
    public RegisteredFlowSnapshot getFlowContents(
            FlowRegistryClientConfigurationContext context, FlowVersionLocation location) throws IOException {
        RegisteredFlowSnapshot snapshot =
                JSON.readValue(file(context, location).toFile(), RegisteredFlowSnapshot.class);
        snapshot.setBucket(bucket(location.getBucketId()));
        snapshot.setFlow(getFlow(context, location));
        snapshot.setSnapshotMetadata(version(context, location));
        snapshot.setLatest(true);
        return snapshot;
    }

    @Override
    public Set<RegisteredFlowSnapshotMetadata> getFlowVersions(
            FlowRegistryClientConfigurationContext context, FlowLocation location) throws IOException {
        return Set.of(version(context, location));
    }

    @Override
    public Optional<String> getLatestVersion(FlowRegistryClientConfigurationContext context, FlowLocation location)
            throws IOException {
        return Optional.of(version(context, location).getVersion());
    }

    @Override
    public RegisteredFlow registerFlow(FlowRegistryClientConfigurationContext context, RegisteredFlow flow)
            throws FlowRegistryException {
        throw refusedWrite();
    }

    @Override
    public RegisteredFlow deregisterFlow(FlowRegistryClientConfigurationContext context, FlowLocation location)
            throws FlowRegistryException {
        throw refusedWrite();
    }

    @Override
    public RegisteredFlowSnapshot registerFlowSnapshot(
            FlowRegistryClientConfigurationContext context, RegisteredFlowSnapshot snapshot, RegisterAction action)
            throws FlowRegistryException {
        throw refusedWrite();
    }

    private static RegisteredFlowSnapshotMetadata version(
            FlowRegistryClientConfigurationContext context, FlowLocation location) throws IOException {
        Path file = file(context, location);
        CRC32 checksum = new CRC32();
        checksum.update(Files.readAllBytes(file));
        RegisteredFlowSnapshotMetadata version = new RegisteredFlowSnapshotMetadata();
        version.setBranch(location.getBranch());
        version.setBucketIdentifier(location.getBucketId());
        version.setFlowIdentifier(location.getFlowId());
        version.setVersion(HexFormat.of().toHexDigits((int) checksum.getValue()));
        version.setTimestamp(Files.getLastModifiedTime(file).toMillis());
        return version;
    }

    private static FlowRegistryBucket bucket(String name) {
        FlowRegistryBucket bucket = new FlowRegistryBucket();
        bucket.setIdentifier(name);
        bucket.setName(name);
        bucket.setPermissions(readOnly());
        return bucket;
    }

    private static FlowRegistryPermissions readOnly() {
        FlowRegistryPermissions permissions = new FlowRegistryPermissions();
        permissions.setCanRead(true);
        return permissions;
    }

    private static List<String> names(Path folder, Predicate<Path> wanted) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.filter(wanted)
                    .map(entry -> entry.getFileName().toString())
                    .filter(name -> !name.startsWith("."))
                    .toList();
        }
    }

    private static Path file(FlowRegistryClientConfigurationContext context, FlowLocation location) {
        return folder(context).resolve(location.getBucketId()).resolve(location.getFlowId() + SUFFIX);
    }

    private static Path folder(FlowRegistryClientConfigurationContext context) {
        return Path.of(context.getProperty(FOLDER).getValue());
    }

    private static FlowRegistryException refusedWrite() {
        return new FlowRegistryException("The sandbox's registry client only reads.");
    }
}
