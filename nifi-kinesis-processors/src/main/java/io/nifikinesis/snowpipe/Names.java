package io.nifikinesis.snowpipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.nifikinesis.aws.Pasted;
import java.net.URI;
import java.net.URLEncoder;
import java.util.Locale;

/** Snowflake's names, from what people paste. IllegalArgumentException says what to change. */
public final class Names {

    private static final String DOMAIN = ".snowflakecomputing.com";

    private Names() {}

    /** A database, schema, table or pipe, as SQL writes it. */
    public static String identifier(String pasted) {
        String name = Pasted.trim(pasted);
        if (!name.matches("\".+\"|[^\".]+") || name.length() > 512) {
            throw new IllegalArgumentException("it must be one name, without its database or schema, and in double "
                    + "quotes if it is case-sensitive or has a dot");
        }
        return name;
    }

    /** An account identifier or a locator with its region, also out of the account's URL. */
    public static String account(String pasted) {
        String account = Pasted.trim(pasted)
                .toLowerCase(Locale.ROOT)
                .replaceAll("^https://|(\\.privatelink)?\\.snowflakecomputing\\.com/?$", "");
        // Only a locator is followed by a region, and every region has a hyphen.
        if (!account.matches("[\\w-]+(\\.\\w*-[\\w-]*(\\.\\w+)?|\\.[\\w-]+\\.(aws|azure|gcp))?")) {
            throw new IllegalArgumentException(
                    "it must be ORGANIZATION-ACCOUNT, with a hyphen, or a locator such as xy12345.eu-west-1");
        }
        return account;
    }

    public static URI accountUrl(String account, boolean privateLink) {
        return URI.create("https://" + host(account) + (privateLink ? ".privatelink" : "") + DOMAIN);
    }

    /** Upper case and plain, so that it is the same in a path, where case is ignored, and in a status call. */
    public static String channel(String name) {
        return name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9_.-]", "_");
    }

    public static String host(String name) {
        return name.toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** Percent-encoded, for a path or a query. */
    static String encode(String text) {
        return URLEncoder.encode(text, UTF_8).replace("+", "%20");
    }
}
