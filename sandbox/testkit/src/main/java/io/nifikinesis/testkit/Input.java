package io.nifikinesis.testkit;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The members of a request. A batch's entries are read as they stream by; only the few others form a tree. */
record Input(Encoding encoding, JsonNode members, List<PutEntry> entries) {

    static Input parse(Encoding encoding, InputStream body) throws IOException {
        ObjectNode members = encoding.mapper().createObjectNode();
        List<PutEntry> entries = new ArrayList<>();
        try (JsonParser in = encoding.mapper().createParser(body)) {
            expect(in.nextToken(), JsonToken.START_OBJECT);
            for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
                JsonToken token = in.nextToken();
                if (name.equals("Records")) {
                    expect(token, JsonToken.START_ARRAY);
                    while (in.nextToken() == JsonToken.START_OBJECT) {
                        entries.add(readEntry(in));
                    }
                } else {
                    members.set(name, in.readValueAsTree());
                }
            }
            // A connection is reused only when its request was read to the end.
            body.transferTo(OutputStream.nullOutputStream());
            if (members.hasNonNull("Data")) {
                entries.add(new PutEntry(
                        members.path("PartitionKey").textValue(),
                        members.path("ExplicitHashKey").textValue(),
                        members.path("Data").binaryValue()));
            }
        } catch (JsonProcessingException e) {
            throw AwsError.SERIALIZATION.with("The request is not valid " + encoding);
        }
        return new Input(encoding, members, entries);
    }

    private static PutEntry readEntry(JsonParser in) throws IOException {
        String partitionKey = null;
        String explicitHashKey = null;
        byte[] data = null;
        for (String name = in.nextFieldName(); name != null; name = in.nextFieldName()) {
            in.nextToken();
            switch (name) {
                case "PartitionKey" -> partitionKey = in.getValueAsString();
                case "ExplicitHashKey" -> explicitHashKey = in.getValueAsString();
                case "Data" -> data = in.getBinaryValue();
                default -> in.skipChildren();
            }
        }
        Refusal.validate(data != null, "records.member.data", "not be null");
        return new PutEntry(partitionKey, explicitHashKey, requireNonNull(data));
    }

    private static void expect(@Nullable JsonToken found, JsonToken wanted) {
        if (found != wanted) {
            throw AwsError.SERIALIZATION.with("Expected " + wanted + " but found " + found);
        }
    }

    boolean has(String name) {
        return members.hasNonNull(name);
    }

    String text(String name) {
        return required(name).asText();
    }

    String text(String name, String otherwise) {
        return has(name) ? text(name) : otherwise;
    }

    int number(String name, int otherwise, int max) {
        int value = members.path(name).asInt(otherwise);
        Refusal.validate(value >= 1 && value <= max, name, "have value between 1 and " + max);
        return value;
    }

    long epochMillis(String name) {
        return encoding.readMillis(required(name));
    }

    Input structure(String name) {
        return new Input(encoding, required(name), List.of());
    }

    /** Ends a call that only asks whether it would be allowed. */
    void stopIfDryRun() {
        if (members.path("DryRun").asBoolean()) {
            throw AwsError.DRY_RUN.with("Request would have succeeded, but DryRun flag is set.");
        }
    }

    private JsonNode required(String name) {
        Refusal.validate(has(name), name, "not be null");
        return members.path(name);
    }
}
