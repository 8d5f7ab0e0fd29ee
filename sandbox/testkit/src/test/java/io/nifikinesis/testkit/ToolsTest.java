package io.nifikinesis.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.opentest4j.TestAbortedException;

class ToolsTest {
    @TempDir
    private Path cache;

    @Test
    void aMissingToolSkipsTheTestAndSaysHowToGetIt() {
        Tools tools = new Tools(Map.of("PATH", cache.toString()));

        assertThatThrownBy(() -> tools.npmPackage("dynalite", "4.0.0"))
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContaining("Install Node.js");
        assertThatThrownBy(() -> tools.motoServer("5.1.22"))
                .isInstanceOf(TestAbortedException.class)
                .hasMessageContaining("moto[server]==5.1.22");
    }

    @Test
    void inCiAMissingToolFailsTheTest() {
        assertThatThrownBy(() -> new Tools(Map.of("CI", "true")).motoServer("5.1.22"))
                .isInstanceOf(IllegalStateException.class);
    }

    @Test
    void aFailedInstallationIsThrownAwayAndAFinishedOneIsKept() {
        Path home = cache.resolve("a tool");

        assertThatThrownBy(() -> install(home, "mkdir \"$0\" \"$0/half\"; echo no network; false"))
                .rootCause()
                .hasMessageEndingWith("no network\n");
        install(home, "mkdir \"$0\" \"$0/whole\"");
        install(home, "false");

        assertThat(home.resolve("half")).doesNotExist();
        assertThat(home.resolve("whole")).exists();
    }

    private static void install(Path home, String script) {
        Tools.install(home, List.of("sh", "-c", script, home.toString()));
    }
}
