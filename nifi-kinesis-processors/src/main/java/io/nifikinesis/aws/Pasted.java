package io.nifikinesis.aws;

import com.google.common.base.CharMatcher;
import org.jspecify.annotations.Nullable;

/** Text that a user has pasted into a property. */
public final class Pasted {
    private static final CharMatcher PADDING = CharMatcher.whitespace().or(CharMatcher.anyOf("\uFEFF\u200B"));

    private Pasted() {}

    /** Drops the spaces, visible or not, that came along. No text at all is empty. */
    public static String trim(@Nullable String text) {
        return text == null ? "" : PADDING.trimFrom(text);
    }
}
