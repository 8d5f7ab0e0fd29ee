package io.nifikinesis.processors;

import java.util.function.Consumer;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.components.Validator;

/** Validation by the same code that later reads the value. */
public final class Validators {

    private Validators() {}

    /** Valid unless the parser throws IllegalArgumentException, whose message says what to change. */
    public static Validator parsedBy(Consumer<String> parser) {
        return (subject, input, context) -> {
            ValidationResult.Builder result =
                    new ValidationResult.Builder().subject(subject).input(input);
            try {
                if (!(context.isExpressionLanguageSupported(subject) && context.isExpressionLanguagePresent(input))) {
                    parser.accept(input);
                }
                return result.valid(true).build();
            } catch (IllegalArgumentException e) {
                return result.valid(false).explanation(e.getMessage()).build();
            }
        };
    }

    public static ValidationResult invalid(String subject, String explanation) {
        return new ValidationResult.Builder()
                .subject(subject)
                .valid(false)
                .explanation(explanation)
                .build();
    }
}
