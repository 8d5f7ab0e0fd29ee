package io.nifikinesis.shards;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.shards.Lineage.Shard;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;

class LineageTest {
    private static final Shard LEFT = new Shard("1", Set.of("0"), true);
    private static final Shard RIGHT = new Shard("2", Set.of("0"), true);
    private static final Shard MERGED = new Shard("3", Set.of("1", "2"), false);
    private static final Lineage LINEAGE = new Lineage(List.of(LEFT, RIGHT, MERGED));
    private static final Lease ENDED = new Lease(Checkpoint.at(Position.ENDED), null);
    private static final Lease BEGUN = new Lease(Checkpoint.at(new Position.After("7")), null);

    @Test
    void nothingWaitsForAParentThatHasAgedOut() {
        assertThat(LINEAGE.readable(Map.of())).containsExactly("1", "2");
    }

    @Test
    void mergedShardWaitsForBothParents() {
        assertThat(LINEAGE.readable(Map.of("1", ENDED))).containsExactly("2");
        assertThat(LINEAGE.readable(Map.of("1", ENDED, "2", ENDED))).containsExactly("3");
    }

    @Test
    void anOldListingDoesNotReviveParentsWhoseEndMarksWerePruned() {
        assertThat(LINEAGE.readable(Map.of("3", BEGUN))).containsExactly("3");
    }

    @Test
    void aChildThatAnotherConsumerHadBegunStillWaitsForItsParent() {
        assertThat(LINEAGE.readable(Map.of("1", BEGUN, "2", ENDED, "3", BEGUN))).containsExactly("1");
    }

    @Test
    void aShardNewerThanTheListingHasNotAgedOut() {
        assertThat(LINEAGE.hasAgedOut("0")).isTrue();
        assertThat(LINEAGE.hasAgedOut("4")).isFalse();
    }
}
