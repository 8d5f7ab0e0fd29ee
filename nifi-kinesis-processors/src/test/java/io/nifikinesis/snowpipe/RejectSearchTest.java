package io.nifikinesis.snowpipe;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.ByteSource;
import io.nifikinesis.snowpipe.SnowpipeException.Kind;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class RejectSearchTest {
    private final Map<RowFile, Long> badRows = new HashMap<>();
    private final List<Long> deliveries = new ArrayList<>();

    @Property(tries = 300, seed = "5")
    void exactlyTheFilesWithBadRowsAreRejected(@ForAll @Size(min = 1, max = 40) List<@IntRange(max = 3) Integer> bad)
            throws IOException {
        List<RowFile> files = bad.stream().map(count -> file(3, count)).toList();

        Map<RowFile, FileOutcome> outcomes = RejectSearch.deliver(files, this::send);

        for (RowFile file : files) {
            long errors = badRows.get(file);
            assertThat(outcomes.get(file))
                    .isEqualTo(errors == 0 ? new FileOutcome.Committed(3) : new FileOutcome.Rejected(3, errors));
        }
    }

    @Example
    void oneBadFileInAThousandCostsTenMoreDeliveriesAndFewerRowsThanTheBatchHas() throws IOException {
        List<RowFile> files =
                new ArrayList<>(Stream.generate(() -> file(1, 0)).limit(999).toList());
        files.add(777, file(1, 1));

        RejectSearch.deliver(files, this::send);

        assertThat(deliveries).hasSizeLessThanOrEqualTo(11);
        assertThat(deliveries.stream().mapToLong(rows -> rows).sum()).isLessThan(2000);
    }

    @Example
    void whenADeliveryBreaksOffOnlyWhollyCommittedFilesSucceed() throws IOException {
        List<RowFile> files = List.of(file(2, 0), file(2, 0), file(2, 0));
        SnowpipeException fault = new SnowpipeException(Kind.FINAL, "DOWN", "down");

        Map<RowFile, FileOutcome> outcomes = RejectSearch.deliver(files, some -> new Receipt(3, 0, fault));

        assertThat(files.stream().map(outcomes::get))
                .containsExactly(
                        new FileOutcome.Committed(2),
                        new FileOutcome.Failed(2, fault),
                        new FileOutcome.Failed(2, fault));
    }

    private RowFile file(long rows, long bad) {
        RowFile file = new RowFile(ByteSource.wrap(new byte[0]), rows);
        badRows.put(file, bad);
        return file;
    }

    private Receipt send(List<RowFile> files) {
        deliveries.add(RowFile.rowsOf(files));
        return new Receipt(
                RowFile.rowsOf(files), files.stream().mapToLong(badRows::get).sum(), null);
    }
}
