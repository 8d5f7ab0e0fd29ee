package io.nifikinesis.processors;

import io.nifikinesis.aws.AwsFailure;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.nifi.components.ConfigVerificationResult;
import org.apache.nifi.components.ConfigVerificationResult.Outcome;

/** Collects the steps of a processor's Verify. */
public final class Checks {

    private final List<ConfigVerificationResult> results = new ArrayList<>();

    /** Makes one AWS call, as a step named for its IAM action. Empty if the call failed. */
    public <T> Optional<T> call(String action, Supplier<T> call, Function<T, String> finding) {
        try {
            T result = call.get();
            add(action, Outcome.SUCCESSFUL, finding.apply(result));
            return Optional.of(result);
        } catch (RuntimeException e) {
            add(action, Outcome.FAILED, AwsFailure.of(e).explain(action));
            return Optional.empty();
        }
    }

    public void add(String step, Outcome outcome, String explanation) {
        results.add(new ConfigVerificationResult.Builder()
                .verificationStepName(step)
                .outcome(outcome)
                .explanation(explanation)
                .build());
    }

    public List<ConfigVerificationResult> results() {
        return List.copyOf(results);
    }
}
