package io.nifikinesis.systemtests;

import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.realnifi.Cluster;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Launch;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.parallel.Isolated;

@Tag("long")
@Isolated
class ClusterLaunchIT {

    @Test
    void whatIsBuiltThroughOneNodeShowsOnTheOther() {
        try (Cluster cluster =
                Cluster.start(Launch.in(SharedServers.TARGET.resolve("cluster")).quickStart())) {
            Group group = cluster.node(0).api().root().addGroup("On both nodes");

            assertThat(cluster.node(1).api().group(group.id()).name()).isEqualTo("On both nodes");
            assertThat(cluster.primary()).isIn(cluster.nodes());
        }
    }
}
