package io.nifikinesis.processors.snowflake;

import static io.nifikinesis.processors.PropertyValues.evaluate;
import static io.nifikinesis.processors.PropertyValues.is;

import io.nifikinesis.aws.Pasted;
import io.nifikinesis.processors.AwsProperties;
import io.nifikinesis.processors.PropertyValues.ExpressionException;
import io.nifikinesis.processors.Validators;
import io.nifikinesis.snowpipe.Credentials;
import io.nifikinesis.snowpipe.Names;
import io.nifikinesis.snowpipe.Pipe;
import io.nifikinesis.snowpipe.SnowpipeClient;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import org.apache.nifi.components.AllowableValue;
import org.apache.nifi.components.PropertyDescriptor;
import org.apache.nifi.components.ValidationResult;
import org.apache.nifi.components.Validator;
import org.apache.nifi.context.PropertyContext;
import org.apache.nifi.expression.ExpressionLanguageScope;
import org.apache.nifi.key.service.api.PrivateKeyService;
import org.apache.nifi.processor.util.StandardValidators;
import org.jspecify.annotations.Nullable;

/** The properties of PublishSnowpipeStreaming, under the names that Openflow's processor gives them. */
public final class SnowflakeProperties {

    /** What an Openflow runtime gives its processors. Elsewhere there is no host. */
    public record Openflow(@Nullable String host, Path tokenDirectory) {
        public static Openflow ofThisMachine() {
            return new Openflow(System.getenv("SNOWFLAKE_HOST"), Path.of("/snowflake"));
        }
    }

    private static final AllowableValue KEY_PAIR =
            new AllowableValue("KEY_PAIR", "Key Pair", "Sign in as a user, with an RSA private key.");
    private static final AllowableValue MANAGED = new AllowableValue(
            "SNOWFLAKE_MANAGED", "Snowflake Managed", "Use the token of the Openflow runtime that this runs in.");
    private static final AllowableValue STANDARD = new AllowableValue("STANDARD", "Standard", "Over the internet.");
    private static final AllowableValue PRIVATE = new AllowableValue(
            "PRIVATE_CONNECTIVITY", "Private Connectivity", "Through the account's privatelink host.");
    private static final AllowableValue TO_TABLE =
            new AllowableValue("TABLE", "Table", "Through the table's default pipe, which matches keys to columns.");
    private static final AllowableValue TO_PIPE = new AllowableValue("PIPE", "Pipe", "Through a pipe that you made.");

    private static final PropertyDescriptor AUTHENTICATION = new PropertyDescriptor.Builder()
            .name("Authentication Strategy")
            .description("How to sign in to Snowflake.")
            .allowableValues(KEY_PAIR, MANAGED)
            .defaultValue(KEY_PAIR)
            .required(true)
            .build();

    private static final PropertyDescriptor ACCOUNT = forKeyPair(
                    "Account", "ORGANIZATION-ACCOUNT, a locator with its region, or the account's URL.")
            .expressionLanguageSupported(ExpressionLanguageScope.ENVIRONMENT)
            .addValidator(Validators.parsedBy(Names::account))
            .build();

    private static final PropertyDescriptor USER = forKeyPair(
                    "User", "The user whose RSA_PUBLIC_KEY matches the private key.")
            .expressionLanguageSupported(ExpressionLanguageScope.ENVIRONMENT)
            .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
            .build();

    private static final PropertyDescriptor ROLE = forKeyPair(
                    "Role", "The role to use. If blank, the user's default role.")
            .expressionLanguageSupported(ExpressionLanguageScope.ENVIRONMENT)
            .addValidator(Validator.VALID)
            .required(false)
            .build();

    private static final PropertyDescriptor PRIVATE_KEY = forKeyPair(
                    "Private Key Service", "Holds the user's RSA private key.")
            .identifiesControllerService(PrivateKeyService.class)
            .build();

    private static final PropertyDescriptor CONNECTION = forKeyPair("Connection Strategy", "How to reach the account.")
            .allowableValues(STANDARD, PRIVATE)
            .defaultValue(STANDARD)
            .build();

    private static final PropertyDescriptor DESTINATION = new PropertyDescriptor.Builder()
            .name("Destination Type")
            .description("Whether rows go to a table or to a named pipe.")
            .allowableValues(TO_TABLE, TO_PIPE)
            .defaultValue(TO_TABLE)
            .required(true)
            .build();

    private static final PropertyDescriptor DATABASE = identifier("Database").build();
    private static final PropertyDescriptor SCHEMA = identifier("Schema").build();
    private static final PropertyDescriptor TABLE =
            identifier("Table").dependsOn(DESTINATION, TO_TABLE).build();
    private static final PropertyDescriptor PIPE =
            identifier("Pipe").dependsOn(DESTINATION, TO_PIPE).build();

    public static final PropertyDescriptor CHANNEL_GROUP = new PropertyDescriptor.Builder()
            .name("Channel Group")
            .description("The start of the channels' names. The rest is an id of this processor on each node.")
            .defaultValue("SHARED")
            .expressionLanguageSupported(ExpressionLanguageScope.ENVIRONMENT)
            .addValidator(StandardValidators.NON_BLANK_VALIDATOR)
            .required(true)
            .build();

    public static final PropertyDescriptor TIMEOUT = new PropertyDescriptor.Builder()
            .name("Channel Insert Timeout")
            .description("How long to go on retrying, or waiting for a commit, without progress. The FlowFiles that are"
                    + " not committed then go to failure.")
            .defaultValue("30 sec")
            .addValidator(StandardValidators.createTimePeriodValidator(1, TimeUnit.SECONDS, 5, TimeUnit.MINUTES))
            .required(true)
            .build();

    private static final PropertyDescriptor ENDPOINT = new PropertyDescriptor.Builder()
            .fromPropertyDescriptor(AwsProperties.ENDPOINT)
            .description("Where to sign in instead of the account's own URL.")
            .build();

    public static final List<PropertyDescriptor> ALL = List.of(
            AUTHENTICATION,
            ACCOUNT,
            USER,
            ROLE,
            PRIVATE_KEY,
            CONNECTION,
            DESTINATION,
            DATABASE,
            SCHEMA,
            TABLE,
            PIPE,
            CHANNEL_GROUP,
            TIMEOUT,
            ENDPOINT,
            AwsProperties.PROXY);

    private SnowflakeProperties() {}

    public static List<ValidationResult> validate(PropertyContext context, Openflow openflow) {
        if (isManaged(context)
                && openflow.host() == null
                && text(context, ENDPOINT).isEmpty()) {
            return List.of(Validators.invalid(
                    AUTHENTICATION.getName(),
                    "Snowflake Managed works only in an Openflow runtime, which sets SNOWFLAKE_HOST; choose Key Pair"));
        }
        return List.of();
    }

    public static SnowpipeClient client(PropertyContext context, Openflow openflow) {
        URI url;
        Credentials credentials;
        if (isManaged(context)) {
            url = URI.create("https://" + Names.host(String.valueOf(openflow.host())));
            credentials = new Credentials.Managed(openflow.tokenDirectory());
        } else {
            String account = Names.account(text(context, ACCOUNT));
            url = Names.accountUrl(account, is(context, CONNECTION, PRIVATE));
            PrivateKeyService keys = context.getProperty(PRIVATE_KEY).asControllerService(PrivateKeyService.class);
            credentials =
                    new Credentials.KeyPair(account, text(context, USER), text(context, ROLE), keys::getPrivateKey);
        }
        return new SnowpipeClient(
                Objects.requireNonNullElse(AwsProperties.endpoint(text(context, ENDPOINT)), url),
                credentials,
                AwsProperties.proxy(context));
    }

    /** Throws IllegalArgumentException if these attributes give no usable name. */
    public static Pipe pipe(PropertyContext context, Map<String, String> attributes) {
        String database = name(context, DATABASE, attributes);
        String schema = name(context, SCHEMA, attributes);
        return is(context, DESTINATION, TO_TABLE)
                ? Pipe.ofTable(database, schema, name(context, TABLE, attributes))
                : new Pipe(database, schema, name(context, PIPE, attributes));
    }

    public static String text(PropertyContext context, PropertyDescriptor property) {
        return Pasted.trim(
                context.getProperty(property).evaluateAttributeExpressions().getValue());
    }

    private static String name(PropertyContext context, PropertyDescriptor property, Map<String, String> attributes) {
        try {
            return Names.identifier(evaluate(context.getProperty(property), attributes));
        } catch (ExpressionException e) {
            throw new IllegalArgumentException(
                    "The expression in '%s' fails on this FlowFile's attributes: %s."
                            .formatted(property.getName(), e.getMessage()),
                    e);
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(
                    "'%s' gives no usable name: %s.".formatted(property.getName(), e.getMessage()), e);
        }
    }

    private static boolean isManaged(PropertyContext context) {
        return is(context, AUTHENTICATION, MANAGED);
    }

    private static PropertyDescriptor.Builder forKeyPair(String name, String description) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description(description)
                .dependsOn(AUTHENTICATION, KEY_PAIR)
                .required(true);
    }

    private static PropertyDescriptor.Builder identifier(String name) {
        return new PropertyDescriptor.Builder()
                .name(name)
                .description("Its name as SQL writes it: in double quotes if it is case-sensitive.")
                .expressionLanguageSupported(ExpressionLanguageScope.FLOWFILE_ATTRIBUTES)
                .addValidator(Validators.parsedBy(Names::identifier))
                .required(true);
    }
}
