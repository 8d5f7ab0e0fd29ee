package io.nifikinesis.fetch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;

import io.nifikinesis.payload.Bytes;
import io.nifikinesis.payload.StreamRecord;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PageParserTest {
    private final Budget budget = new Budget(1L << 30);

    @Test
    void nullsAndUnknownFieldsAreTolerated() throws Exception {
        assertThat(parse("""
                {"New":{"Records":[1]},"Records":[{"Data":"","PartitionKey":null,"SequenceNumber":"7","New":[{}],
                 "ApproximateArrivalTimestamp":1.796119200123E9}],"NextShardIterator":null,"ChildShards":[]}"""))
                .isEqualTo(new Page(
                        List.of(new StreamRecord(Bytes.of(new byte[0]), null, "7", 1796119200123L)),
                        null,
                        null,
                        0,
                        false));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{}", "[]", "{\"Records\":[]", "{\"Records\":[{\"Data\":\"\"}]}", "<html>"})
    void aDamagedReplyIsNeverTakenForTheEndOfAShard(String reply) {
        assertThatIOException().isThrownBy(() -> parse(reply));
    }

    private Page parse(String json) throws IOException, InterruptedException {
        return PageParser.parse(PageParser.JSON.createParser(json), budget.claim());
    }
}
