package io.nifikinesis.fetch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonParser;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InterruptedIOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.AwsRequestOverrideConfiguration;
import software.amazon.awssdk.core.exception.AbortedException;
import software.amazon.awssdk.core.interceptor.Context;
import software.amazon.awssdk.core.interceptor.ExecutionAttribute;
import software.amazon.awssdk.core.interceptor.ExecutionAttributes;
import software.amazon.awssdk.core.interceptor.ExecutionInterceptor;
import software.amazon.awssdk.http.Abortable;

/** Takes the body of one GetRecords reply from under the SDK, which still signs, sends and reads errors. */
final class PolledReply {

    private static final ExecutionAttribute<PolledReply> ATTRIBUTE =
            new ExecutionAttribute<>(PolledReply.class.getName());
    private static final int READ_SIZE = 64 * 1024;
    private static final byte[] EMPTY_CBOR = {(byte) 0xA0};
    private static final byte[] EMPTY_JSON = "{}".getBytes(UTF_8);

    static final ExecutionInterceptor INTERCEPTOR = new ExecutionInterceptor() {
        @Override
        public Optional<InputStream> modifyHttpResponseContent(
                Context.ModifyHttpResponse context, ExecutionAttributes attributes) {
            PolledReply reply = attributes.getAttribute(ATTRIBUTE);
            if (reply == null || !context.httpResponse().isSuccessful()) {
                return context.responseBody();
            }
            boolean cbor = context.httpRequest()
                    .firstMatchingHeader("Content-Type")
                    .orElse("")
                    .contains("cbor");
            reply.read(context.responseBody().orElse(InputStream.nullInputStream()), cbor);
            return Optional.of(new ByteArrayInputStream(cbor ? EMPTY_CBOR : EMPTY_JSON));
        }
    };

    private final Budget.Claim claim;
    private @Nullable Page page;
    private long answeredAt;

    PolledReply(Budget.Claim claim) {
        this.claim = claim;
    }

    void attachTo(AwsRequestOverrideConfiguration.Builder request) {
        request.putExecutionAttribute(ATTRIBUTE, this);
    }

    Page page() {
        return Objects.requireNonNull(page);
    }

    /** When the reply began to arrive, on the monotonic clock. */
    long answeredAt() {
        return answeredAt;
    }

    private void read(InputStream body, boolean cbor) {
        answeredAt = System.nanoTime();
        try {
            InputStream metered = new BufferedInputStream(new Metered(body), READ_SIZE);
            JsonParser parser = (cbor ? PageParser.CBOR : PageParser.JSON).createParser(metered);
            page = PageParser.parse(parser, claim);
            parser.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw AbortedException.create("Stopped", e);
        } finally {
            // Closing would read the rest of the body, however long that takes.
            if (page == null && body instanceof Abortable connection) {
                connection.abort();
            }
        }
    }

    private final class Metered extends FilterInputStream {
        Metered(InputStream body) {
            super(body);
        }

        @Override
        public int read(byte[] into, int offset, int length) throws IOException {
            int count = in.read(into, offset, length);
            try {
                claim.spend(Math.max(0, count));
            } catch (InterruptedException e) {
                Thread.currentThread().interrupt();
                throw new InterruptedIOException();
            }
            return count;
        }
    }
}
