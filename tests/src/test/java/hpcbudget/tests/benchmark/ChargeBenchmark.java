package hpcbudget.tests.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDateTime;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code charge} on a million rows, against awk. The two take turns, and must agree on the total. */
class ChargeBenchmark {
    private static final int ROWS = 1_000_000;
    private static final String AWK = """
            NR > 1 && !seen[$2 "|" $7]++ {
              n = split($10, t, /[-:]/)
              match($11, /cpu=[0-9]+/)
              sum[$3] += substr($11, RSTART + 4, RLENGTH - 4) * (t[n] + 60 * t[n - 1] + 3600 * t[n - 2] + (n > 3 ? 86400 * t[1] : 0))
            }
            END { for (account in sum) total += sum[account]; printf "%.0f", total / 3600 }
            """;

    @TempDir
    private Path folder;

    @Test
    void aMillionRows() throws IOException {
        writeDump();
        // The first start after a build archives the classes.
        run(Shell.ROOT.resolve("hpcbudget").toString(), "--version").output();
        Map<String, List<Double>> seconds = new TreeMap<>();
        for (int round = 0; round < 5; round++) {
            List<Double> totals = new ArrayList<>();
            seconds.computeIfAbsent("charge", unused -> new ArrayList<>())
                    .add(Figures.seconds(() ->
                            totals.add(run(Shell.ROOT.resolve("hpcbudget").toString(), "charge", "jobs.txt", "--json")
                                    .json()
                                    .get("coreHours")
                                    .asDouble())));
            for (String awk : List.of("gawk", "mawk")) {
                seconds.computeIfAbsent(awk, unused -> new ArrayList<>())
                        .add(Figures.seconds(() -> totals.add(
                                Double.valueOf(run(awk, "-F|", AWK, "jobs.txt").output()))));
            }
            assertThat(totals).allMatch(total -> Math.abs(total - totals.get(0)) < 2);
        }
        double charge = Figures.median(seconds.remove("charge"));
        seconds.forEach((awk, times) -> Figures.report("charge, a million rows: %.2f s; %s: %.2f s; %.2f times its time"
                .formatted(charge, awk, Figures.median(times), charge / Figures.median(times))));
    }

    private Shell.Result run(String... command) {
        return Shell.run(folder, Map.of("HPCBUDGET_JAVA_OPTIONS", "-Xmx256m", "LC_ALL", "C"), "", List.of(command));
    }

    /** One row in twenty repeats the one before. */
    private void writeDump() throws IOException {
        Random random = new Random(1);
        try (Writer out = Files.newBufferedWriter(folder.resolve("jobs.txt"))) {
            out.write("JobID|JobIDRaw|Account|User|Partition|State|Submit|Start|End|Elapsed|AllocTRES|NodeList\n");
            String row = "";
            for (int index = 0; index < ROWS; index++) {
                row = index % 20 == 19 ? row : row(index, random);
                out.write(row);
            }
        }
    }

    private static String row(int index, Random random) {
        LocalDateTime submit = LocalDateTime.of(2025, 1, 1, 0, 0).plusSeconds(index * 5L);
        LocalDateTime start = submit.plusSeconds(random.nextInt(3600));
        Duration ran = Duration.ofSeconds(1 + random.nextInt(random.nextInt(10) == 0 ? 3 * 86_400 : 7200));
        int cpus = 1 << random.nextInt(7);
        int group = random.nextInt(1000);
        return "%1$d|%1$d|group%2$d|user%3$d|main|COMPLETED|%4$tFT%4$tT|%5$tFT%5$tT|%6$tFT%6$tT|%7$s%8$02d:%9$02d:%10$02d|billing=%11$d,cpu=%11$d,mem=%12$dG,node=1|main-dy-c5-%13$d\n"
                .formatted(
                        1_000_000 + index,
                        group,
                        group * 3 + random.nextInt(3),
                        submit,
                        start,
                        start.plus(ran),
                        ran.toDays() > 0 ? ran.toDays() + "-" : "",
                        ran.toHoursPart(),
                        ran.toMinutesPart(),
                        ran.toSecondsPart(),
                        cpus,
                        cpus * 2,
                        random.nextInt(500));
    }
}
