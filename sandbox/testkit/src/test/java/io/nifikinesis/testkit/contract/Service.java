package io.nifikinesis.testkit.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.testkit.Clients;
import io.nifikinesis.testkit.Emulator;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.contract.Target.Difference;
import java.net.URI;
import java.util.Arrays;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import software.amazon.awssdk.awscore.exception.AwsServiceException;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.firehose.FirehoseClient;
import software.amazon.awssdk.services.kinesis.KinesisClient;

/** A running target, its clients, and the comparison of what it does with what AWS does. */
record Service(Target target, KinesisClient kinesis, FirehoseClient firehose, Runnable stop) implements AutoCloseable {
    static final String ACCEPTED = "accepted";

    private static final Pattern REGION = Pattern.compile("\\.([a-z]{2}(?:-[a-z]+)+-\\d+)\\.");

    static Service start(Target target) {
        return switch (target) {
            case LOCAL -> {
                LocalAws aws = LocalAws.start();
                yield local(target, aws.endpoint(), aws::close);
            }
            case KINESALITE, MOTO -> {
                Emulator emulator = target == Target.MOTO ? Emulator.moto() : Emulator.kinesalite();
                yield local(target, emulator.endpoint(), emulator::close);
            }
            case AWS -> account(System.getProperty(Target.ENDPOINT_PROPERTY).strip());
        };
    }

    private static Service local(Target target, URI endpoint, Runnable stop) {
        return new Service(
                target,
                Clients.local(KinesisClient.builder(), endpoint),
                Clients.local(FirehoseClient.builder(), endpoint),
                stop);
    }

    /** These clients find credentials as the AWS CLI does, and retry when they are throttled. */
    private static Service account(String endpoint) {
        return new Service(
                Target.AWS,
                KinesisClient.builder()
                        .endpointOverride(URI.create(endpoint))
                        .region(regionOf(endpoint))
                        .build(),
                FirehoseClient.builder()
                        .endpointOverride(URI.create(endpoint.replace("//kinesis", "//firehose")))
                        .region(regionOf(endpoint))
                        .build(),
                () -> {});
    }

    private static Region regionOf(String endpoint) {
        Matcher region = REGION.matcher(endpoint);
        return Region.of(region.find() ? region.group(1) : LocalAws.REGION);
    }

    /** Expects AWS's outcome, a value or an error's name, unless the target is known to give another. */
    void expect(Supplier<?> call, Object onAws, Difference... differences) {
        Difference expected = Arrays.stream(differences)
                .filter(difference -> difference.target() == target)
                .findAny()
                .orElse(target.gives(onAws, "as on AWS"));
        assertThat(outcome(call)).as("%s, %s", target, expected.source()).isEqualTo(expected.outcome());
    }

    /** The same for a call whose reply does not matter: its outcome is {@link #ACCEPTED} or an error's name. */
    void expectReply(Runnable call, String onAws, Difference... differences) {
        expect(
                () -> {
                    call.run();
                    return ACCEPTED;
                },
                onAws,
                differences);
    }

    private static Object outcome(Supplier<?> call) {
        try {
            return call.get();
        } catch (AwsServiceException e) {
            String code = e.awsErrorDetails().errorCode();
            return code == null ? "HTTP " + e.statusCode() : code.replaceFirst("Exception$", "");
        }
    }

    @Override
    public void close() {
        kinesis.close();
        firehose.close();
        stop.run();
    }
}
