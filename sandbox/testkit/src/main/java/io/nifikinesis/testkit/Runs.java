package io.nifikinesis.testkit;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.net.URI;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.controller.ControllerService;
import org.apache.nifi.processor.VerifiableProcessor;
import org.apache.nifi.reporting.InitializationException;
import org.apache.nifi.util.TestRunner;
import org.awaitility.Awaitility;

/** Runs a processor under a TestRunner as NiFi would: scheduled once, then triggered again and again. */
public final class Runs {
    private static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(30);
    private static final AtomicInteger SERVICES = new AtomicInteger();
    private static final Set<TestRunner> RUNNING =
            Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

    private Runs() {}

    /** Points the processor at the local services, and returns its credentials service. */
    @CanIgnoreReturnValue
    public static StaticCredentialsService connect(TestRunner runner, LocalAws aws) {
        return connect(runner, aws.endpoint());
    }

    @CanIgnoreReturnValue
    public static StaticCredentialsService connect(TestRunner runner, URI endpoint) {
        StaticCredentialsService credentials = new StaticCredentialsService();
        addService(runner, "AWS Credentials Provider Service", credentials);
        runner.setProperty("Region", LocalAws.REGION);
        runner.setProperty("Endpoint Override URL", endpoint.toString());
        return credentials;
    }

    /** Enables a service and sets the processor's property to it. The settings are names and values in turn. */
    public static void addService(TestRunner runner, String property, ControllerService service, String... settings) {
        String id = "service-" + SERVICES.incrementAndGet();
        try {
            runner.addControllerService(id, service);
        } catch (InitializationException e) {
            throw new IllegalStateException(e);
        }
        for (int i = 0; i < settings.length; i += 2) {
            runner.setProperty(service, settings[i], settings[i + 1]);
        }
        runner.enableControllerService(service);
        runner.setProperty(property, id);
    }

    /** Does what the Verify button does. */
    public static List<ConfigVerificationResult> verify(TestRunner runner) {
        return ((VerifiableProcessor) runner.getProcessor())
                .verify(runner.getProcessContext(), runner.getLogger(), Map.of());
    }

    /** Starts the processor if it is stopped, and triggers it until the condition holds, for at most 30 s. It stays running. */
    public static void until(TestRunner runner, BooleanSupplier condition) {
        until(runner, DEFAULT_TIMEOUT, condition);
    }

    public static void until(TestRunner runner, Duration timeout, BooleanSupplier condition) {
        until(List.of(runner), timeout, condition);
    }

    /** Triggers several processors in turn. */
    public static void until(List<TestRunner> runners, BooleanSupplier condition) {
        until(runners, DEFAULT_TIMEOUT, condition);
    }

    public static void until(List<TestRunner> runners, Duration timeout, BooleanSupplier condition) {
        Awaitility.await()
                .pollInSameThread()
                .dontCatchUncaughtExceptions()
                .pollDelay(Duration.ZERO)
                .pollInterval(Duration.ofMillis(2))
                .atMost(timeout)
                .until(() -> {
                    runners.forEach(Runs::trigger);
                    return condition.getAsBoolean();
                });
    }

    /** Starts the processor if it is stopped, and triggers it once on each of the runner's threads. */
    public static void trigger(TestRunner runner) {
        if (!RUNNING.contains(runner)) {
            runner.run(0, false, true);
            RUNNING.add(runner);
        }
        runner.run(runner.getThreadCount(), false, false);
    }

    /** Stops the processor if it is running. The next {@link #until} starts it again. */
    public static void stop(TestRunner runner) {
        if (RUNNING.remove(runner)) {
            runner.unSchedule();
            runner.stop();
        }
    }
}
