package io.nifikinesis.snowpipe;

import io.nifikinesis.snowpipe.SnowpipeException.Kind;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Delivers files together, and finds out which of them hold the rows that Snowflake skipped.
 *
 * <p>Snowflake only counts skipped rows. So when some, but not all, rows of several files are skipped, the smaller half
 * of the files is sent again: its count gives the other half's too. One bad file among n costs about log2(n) more
 * deliveries, and repeats fewer rows in all than the batch has.
 */
final class RejectSearch {

    interface Sender {
        Receipt send(List<RowFile> files) throws IOException;
    }

    private final Sender sender;
    private final Map<RowFile, FileOutcome> outcomes = new HashMap<>();

    private RejectSearch(Sender sender) {
        this.sender = sender;
    }

    static Map<RowFile, FileOutcome> deliver(List<RowFile> files, Sender sender) throws IOException {
        RejectSearch search = new RejectSearch(sender);
        try {
            search.sort(files, search.send(files));
        } catch (SnowpipeException fault) {
            for (RowFile file : files) {
                search.outcomes.putIfAbsent(
                        file,
                        fault.kind() == Kind.STOPPED
                                ? new FileOutcome.Unfinished()
                                : new FileOutcome.Failed(file.rows(), fault));
            }
        }
        return search.outcomes;
    }

    /** Returns how many rows were skipped. If the delivery breaks off, the files that it got through are kept. */
    private long send(List<RowFile> files) throws IOException, SnowpipeException {
        Receipt receipt = sender.send(files);
        SnowpipeException fault = receipt.fault();
        if (fault == null) {
            return receipt.errors();
        }
        long rowsSoFar = 0;
        for (RowFile file : files) {
            rowsSoFar += file.rows();
            if (receipt.errors() == 0 && rowsSoFar <= receipt.committed()) {
                outcomes.put(file, new FileOutcome.Committed(file.rows()));
            }
        }
        throw fault;
    }

    private void sort(List<RowFile> files, long errors) throws IOException, SnowpipeException {
        if (errors == 0) {
            files.forEach(file -> outcomes.put(file, new FileOutcome.Committed(file.rows())));
        } else if (files.size() == 1 || errors >= RowFile.rowsOf(files)) {
            files.forEach(file ->
                    outcomes.put(file, new FileOutcome.Rejected(file.rows(), Math.min(errors, file.rows()))));
        } else {
            List<RowFile> first = files.subList(0, files.size() / 2);
            List<RowFile> second = files.subList(first.size(), files.size());
            if (RowFile.rowsOf(first) <= RowFile.rowsOf(second)) {
                probe(first, second, errors);
            } else {
                probe(second, first, errors);
            }
        }
    }

    private void probe(List<RowFile> smaller, List<RowFile> larger, long errors) throws IOException, SnowpipeException {
        long inSmaller = send(smaller);
        long inLarger = errors - inSmaller;
        sort(smaller, inSmaller);
        // Counts that cannot both be true mean that the table has changed in between.
        sort(larger, inLarger < 0 || inLarger > RowFile.rowsOf(larger) ? send(larger) : inLarger);
    }
}
