package io.nifikinesis.aws;

import com.google.common.base.Splitter;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A stream as the user named it: by name, or by ARN, which can point into another account. */
public record StreamRef(String name, @Nullable String arn) {

    private static final Pattern NAME_OR_ARN =
            Pattern.compile("(arn:aws[a-z-]*:kinesis:[a-z0-9-]+:\\d{12}:stream/)?([a-zA-Z0-9_.-]{1,128})");

    /** Throws IllegalArgumentException if the text is neither a stream name nor a stream ARN. */
    public static StreamRef parse(String text) {
        Matcher matcher = NAME_OR_ARN.matcher(Pasted.trim(text));
        if (!matcher.matches()) {
            throw new IllegalArgumentException("it must be a stream name (1 to 128 letters, digits, '_', '.' or '-')"
                    + " or an ARN such as arn:aws:kinesis:us-east-1:123456789012:stream/orders");
        }
        return new StreamRef(matcher.group(2), matcher.group(1) == null ? null : matcher.group());
    }

    /** The Region in the ARN, if there is one. */
    public @Nullable String region() {
        return arn == null ? null : Splitter.on(':').splitToList(arn).get(3);
    }

    /** For a request's StreamName, beside {@link #arn} for its StreamARN: exactly one of the two is set. */
    public @Nullable String nameUnlessArn() {
        return arn == null ? name : null;
    }

    @Override
    public String toString() {
        return arn == null ? name : arn;
    }
}
