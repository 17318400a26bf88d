package hpcbudget.tests.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** One whole cycle of the command line over a busy day: it reads both files, records them, meters the day, divides its bill and exports its jobs. */
class MeterBenchmark {
    private static final int GROUPS = 500;
    private static final long MIDNIGHT = Instant.parse("2025-03-03T00:00:00Z").getEpochSecond();

    private record Run(double seconds, double cpuSeconds, long peakMb) {
        @Override
        public String toString() {
            return "%.1f s, %.1f s of CPU, %d MB resident".formatted(seconds, cpuSeconds, peakMb);
        }
    }

    @TempDir
    private Path folder;

    @Test
    void aBusyDayAndOneOfTenTimesTheSize() throws Exception {
        Run one = cycle(1, 368);
        Figures.report("Meter, 20,000 machines and 150,000 jobs: " + one);
        Run ten = cycle(10, 3680);
        Figures.report("Meter, ten times the size: %s; %.1f times as long, and %.1f times the CPU"
                .formatted(ten, ten.seconds / one.seconds, ten.cpuSeconds / one.cpuSeconds));
    }

    private Run cycle(int size, int heapMb) throws Exception {
        Path site = Files.createDirectory(folder.resolve("site" + size));
        write(site, 20_000 * size);
        ProcessBuilder command = new ProcessBuilder(
                        Shell.ROOT.resolve("hpcbudget").toString(), "run", "--json", "--at", "2025-03-07")
                .directory(site.toFile())
                .redirectOutput(site.resolve("out").toFile())
                .redirectError(site.resolve("err").toFile());
        command.environment().put("HPCBUDGET_JAVA_OPTIONS", "-Xmx" + heapMb + "m");
        long start = System.nanoTime();
        Process process = command.start();
        Duration cpu = Duration.ZERO;
        long peakKb = 0;
        while (!process.waitFor(50, TimeUnit.MILLISECONDS)) {
            cpu = process.info().totalCpuDuration().orElse(cpu);
            peakKb = Math.max(peakKb, peakKb(process));
        }
        Run run = new Run((System.nanoTime() - start) / 1e9, cpu.toMillis() / 1e3, peakKb / 1024);

        assertThat(process.exitValue()).as(Shell.read(site.resolve("err"))).isZero();
        assertThat(Shell.read(site.resolve("err")))
                .as("gaps, or a meter that is far from the bill")
                .doesNotContain("meter");
        assertThat(JsonHttp.each(JsonHttp.parse(Shell.read(site.resolve("out"))).get("groups"))
                        .mapToDouble(
                                group -> group.at("/summary/position/spent").asDouble())
                        .sum())
                .isCloseTo(20_000 * size * 4.80, within(0.005));
        return run;
    }

    private static long peakKb(Process process) {
        try (Stream<String> lines = Files.lines(Path.of("/proc/" + process.pid() + "/status"))) {
            return lines.filter(line -> line.startsWith("VmHWM"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")))
                    .sum();
        } catch (IOException | UncheckedIOException ended) {
            return 0;
        }
    }

    /** Each machine is up for an hour, and runs seven or eight jobs of any groups. */
    private static void write(Path site, int machines) throws IOException {
        Shell.write(site.resolve("hpcbudget.yaml"), """
                budgets: budgets.csv
                policy: paced
                paced: {start: 2025-03-03, end: 2025-03-30}
                corePrice: {usdPerWeek: 16.80}
                costs: {file: costs.csv, split: jobs}
                usage: {file: jobs.txt}
                machines: {file: machines.csv, bootMinutes: 60, idleMinutes: 60}
                """);
        Shell.write(
                site.resolve("budgets.csv"),
                IntStream.range(0, GROUPS)
                        .mapToObj(group -> "group" + group + ",10000\n")
                        .collect(joining("", "group,weeklyBudget\n", "")));
        Shell.write(
                site.resolve("costs.csv"),
                IntStream.range(0, 10)
                        .mapToObj(queue -> "2025-03-03,,q" + queue + "," + machines * 48 / 100 + "\n")
                        .collect(joining("", "date,group,queue,cost\n", "")));
        Random random = new Random(1);
        try (Writer hosts = Files.newBufferedWriter(site.resolve("machines.csv"));
                Writer jobs = Files.newBufferedWriter(site.resolve("jobs.txt"))) {
            hosts.write("instance,node,queue,cpus,usdPerHour,start,end\n");
            jobs.write("JobIDRaw|Account|User|Partition|State|Submit|Start|End|ElapsedRaw|AllocTRES|NodeList\n");
            for (int machine = 0, id = 1; machine < machines; machine++) {
                int number = machine / 20;
                String node = "q" + number % 10 + "-dy-c5-" + number;
                long up = MIDNIGHT + machine % 20 * 4200L + random.nextInt(600);
                hosts.write("i-%017x,%s,q%d,48,4.80,%s,%s\n"
                        .formatted(
                                machine,
                                node,
                                number % 10,
                                Instant.ofEpochSecond(up),
                                Instant.ofEpochSecond(up + 3600)));
                for (int job = 0; job < 7 + machine % 2; job++, id++) {
                    long start = up + 240 + random.nextInt(1200);
                    long seconds = 1L + random.nextInt(1500);
                    int group = random.nextInt(GROUPS);
                    jobs.write(id + "|group" + group + "|user" + (group * 3 + random.nextInt(3)) + "|q" + number % 10
                            + "|COMPLETED|" + up + "|" + start + "|" + (start + seconds) + "|" + seconds + "|cpu="
                            + (1 + random.nextInt(6)) + ",node=1|" + node + "\n");
                }
            }
        }
    }
}
