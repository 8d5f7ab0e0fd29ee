package io.nifikinesis.snowpipe;

import org.jspecify.annotations.Nullable;

/** A call that failed. The message never holds Snowflake's own text, which can quote a row. */
public final class SnowpipeException extends Exception {

    private static final long serialVersionUID = 1;

    /** What the caller can do about it. */
    enum Kind {
        /** The call may or may not have had its effect, and a later one may work. */
        TRANSIENT,
        /** Rows sent earlier are still on their way, so the channel was left as it is. */
        UNCOMMITTED_ROWS,
        /** The channel's uncommitted rows are gone, and it must be opened again. */
        CHANNEL_INVALID,
        /** The token may only have expired. */
        UNAUTHENTICATED,
        /** Nothing changes until a person acts, or the time is up. */
        FINAL,
        STOPPED
    }

    private final Kind kind;
    private final String code;

    SnowpipeException(Kind kind, String code, String message) {
        this(kind, code, message, null);
    }

    SnowpipeException(Kind kind, String code, String message, @Nullable Throwable cause) {
        super(message, cause);
        this.kind = kind;
        this.code = code;
    }

    /** Snowflake's code says more than the HTTP status, so it decides first. */
    static SnowpipeException answered(String call, int status, String snowflakeCode) {
        String code = snowflakeCode.matches("\\w{1,100}") ? snowflakeCode : "HTTP_" + status;
        Kind kind = kindOf(status, code);
        return new SnowpipeException(
                kind,
                code,
                "Cannot %s: the answer was HTTP %d (%s). %s".formatted(call, status, code, advice(kind, status)));
    }

    private static Kind kindOf(int status, String code) {
        if (code.equals("ERR_CHANNEL_HAS_UNCOMMITTED_DATA")) {
            return Kind.UNCOMMITTED_ROWS;
        }
        if (code.startsWith("ERR_PIPE_DOES_NOT_EXIST") || code.startsWith("ERR_TABLE_DOES_NOT_EXIST")) {
            return Kind.FINAL;
        }
        if (code.startsWith("STALE_") || code.startsWith("ERR_CHANNEL_")) {
            return Kind.CHANNEL_INVALID;
        }
        return switch (status) {
            case 401 -> Kind.UNAUTHENTICATED;
            case 409 -> Kind.CHANNEL_INVALID;
            case 408, 429, 499 -> Kind.TRANSIENT;
            default -> status >= 500 ? Kind.TRANSIENT : Kind.FINAL;
        };
    }

    private static String advice(Kind kind, int status) {
        if (status == 407) {
            return "Check the proxy's user and password, and start NiFi with "
                    + "-Djdk.http.auth.tunneling.disabledSchemes= so that Java sends them.";
        }
        return switch (kind) {
            case TRANSIENT, STOPPED -> "Snowflake is busy or unavailable.";
            case UNCOMMITTED_ROWS -> "Snowflake is slow to commit: raise 'Channel Insert Timeout'.";
            case CHANNEL_INVALID -> "If this goes on, look for another client that uses the same channel.";
            case UNAUTHENTICATED ->
                "Check 'Account', 'User' and 'Role', that the user's RSA_PUBLIC_KEY belongs to the private key, "
                        + "and this machine's clock.";
            case FINAL ->
                "Check the account, database, schema and table names, and that the role has USAGE on the "
                        + "database and schema and INSERT on the table.";
        };
    }

    Kind kind() {
        return kind;
    }

    public String code() {
        return code;
    }

    /** The same failure, now that trying again has not helped. */
    SnowpipeException asFinal() {
        return new SnowpipeException(Kind.FINAL, code, explanation(), getCause());
    }

    public String explanation() {
        return String.valueOf(getMessage());
    }
}
