package io.nifikinesis.testkit;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.kinesis.KinesisClient;

class StandaloneTest {

    @Test
    @Timeout(60)
    void theServicesRunAsAProcessThatAnotherCanSwitchAndWatch() throws Exception {
        Process process = new ProcessBuilder(
                        ProcessHandle.current().info().command().orElseThrow(),
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LocalAws.class.getName(),
                        "latency=3")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try {
            URI endpoint = URI.create(process.inputReader().readLine());
            try (KinesisClient client = Clients.local(KinesisClient.builder(), endpoint)) {
                client.createStream(create -> create.streamName("events").shardCount(2));
                client.putRecord(
                        put -> put.streamName("events").partitionKey("k").data(SdkBytes.fromUtf8String("1")));
            }

            JsonNode status =
                    new ObjectMapper().readTree(control(endpoint, "quotas=true").body());

            assertThat(status.at("/latency").asInt()).isEqualTo(3);
            assertThat(status.at("/quotas").asBoolean()).isTrue();
            assertThat(status.at("/streams/events").asInt()).isOne();
            assertThat(status.at("/calls/PutRecord").asInt()).isOne();
            assertThat(control(endpoint, "quota=on").statusCode()).isEqualTo(400);
        } finally {
            process.destroyForcibly();
        }
    }

    private static HttpResponse<String> control(URI endpoint, String query) throws Exception {
        try (HttpClient http =
                HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build()) {
            return http.send(
                    HttpRequest.newBuilder(endpoint.resolve("/control?" + query))
                            .POST(HttpRequest.BodyPublishers.noBody())
                            .build(),
                    HttpResponse.BodyHandlers.ofString());
        }
    }
}
