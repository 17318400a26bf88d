package hpcbudget.tests.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code status} on the demo, against {@code --version}. The two take turns. */
class StartBenchmark {
    private static final int ROUNDS = 11;

    @TempDir
    private Path folder;

    @Test
    void statusOnTheDemo() {
        run("demo", "--out", "site");
        List<Double> status = new ArrayList<>();
        List<Double> version = new ArrayList<>();
        for (int round = 0; round < ROUNDS; round++) {
            status.add(Figures.seconds(() ->
                    assertThat(run("status", "--config", "site/hpcbudget.yaml")).contains("climate")));
            version.add(Figures.seconds(() -> assertThat(run("--version")).startsWith("hpcbudget ")));
        }
        Figures.report("status on the demo: %.2f s; --version: %.2f s; %.2f times its time"
                .formatted(
                        Figures.median(status),
                        Figures.median(version),
                        Figures.median(status) / Figures.median(version)));
    }

    private String run(String... arguments) {
        return Shell.run(
                        folder,
                        Map.of("HPCBUDGET_JAVA_OPTIONS", ""),
                        "",
                        Stream.concat(Stream.of(Shell.ROOT.resolve("hpcbudget").toString()), Stream.of(arguments))
                                .toList())
                .output();
    }
}
