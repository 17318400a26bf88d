package hpcbudget.tests.benchmark;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.formats.stored.Json;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A cycle at a hundred groups and at a thousand, each in a process with the function's memory and compiler. */
class ScaleBenchmark {
    @Test
    void aMillionJobsAWeek() throws IOException, InterruptedException {
        double tenth = hourly(100, 1);
        double whole = hourly(1000, 1);
        double longer = hourly(1000, 2);

        Figures.report("Ten times the size takes %.1f times as long; a second year adds %.1f%%"
                .formatted(whole / tenth, 100 * (longer / whole - 1)));
    }

    private static double hourly(int groups, int years) throws IOException, InterruptedException {
        Path folder = Shell.newFolder();
        Process process = new ProcessBuilder(
                        Shell.java(),
                        "-Xmx819m",
                        "-XX:+UseSerialGC",
                        "-XX:TieredStopAtLevel=1",
                        "-cp",
                        System.getProperty("java.class.path"),
                        LargeSite.class.getName(),
                        "" + groups,
                        "" + years,
                        folder.toString())
                .redirectError(folder.resolve("errors").toFile())
                .start();
        byte[] answer = process.getInputStream().readAllBytes();
        assertThat(process.waitFor()).as(Shell.read(folder.resolve("errors"))).isZero();
        Shell.delete(folder);

        LargeSite.Result site = Json.readPart(answer, LargeSite.Result.class);
        double seconds = Figures.median(
                site.hourly().stream().map(Meter.Reading::seconds).toList());
        Map<String, Double> usd = MonthlyCost.of(groups, site);
        Figures.report(
                "%d groups, years of history: %d: hourly cycle %.2f s, Monday's first %.1f s, %d MB at most; %.2f USD a month (%s)"
                        .formatted(
                                groups,
                                years,
                                seconds,
                                site.weekly().seconds(),
                                site.peakMegabytes(),
                                usd.values().stream().mapToDouble(each -> each).sum(),
                                usd.entrySet().stream()
                                        .map(each -> "%s %.2f".formatted(each.getKey(), each.getValue()))
                                        .collect(joining(", "))));
        return seconds;
    }
}
