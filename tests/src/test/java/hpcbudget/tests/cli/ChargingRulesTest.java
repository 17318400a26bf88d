package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hpcbudget.cli.replay.Trace;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.input.InputFile;
import hpcbudget.slurm.sacct.Sacct;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.io.StringReader;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Rules as centres publish them. Each is priced by every command that prices a job. */
class ChargingRulesTest {
    private static final Map<String, String> RULES = Map.of(
            "slices",
                    "unitsPerNodeHour: 5, nodeTypes: [{name: n, partitions: [p], cpus: 28, memoryGb: 768, gpus: 4, slices: 4}]",
            "units",
                    "unitsPerNodeHour: 128, minimumUnits: 1, factors: [{qos: free, factor: 0}], nodeTypes: [{name: n, partitions: [p], cpus: 128, memoryGb: 256}]",
            "minutes",
                    "unitsPerNodeHour: 2, minimumMinutes: 15, factors: [{qos: premium, factor: 2}], nodeTypes: [{name: n, partitions: [p], cpus: 112, wholeNode: true}]",
            "factors",
                    "unitsPerNodeHour: 1, factors: [{qos: preempt, factor: 0.5}, {qos: Premium, factor: 2}, {qos: overrun, factor: 0}, {minNodes: 256, factor: 0.5}, {qos: normal, minNodes: 512, factor: 0.5}], nodeTypes: [{name: n, partitions: [p], cpus: 256, wholeNode: true}]",
            "sum",
                    "unitsPerNodeHour: 48, nodeTypes: [{name: n, partitions: [p], cpus: 32, memoryGb: 320, combine: sum}]",
            "thirds",
                    "unitsPerNodeHour: 3, nodeTypes: [{name: n, partitions: [p], cpus: 6, memoryGb: 6, combine: sum, slices: 3}]");
    private static final String HEADER = "JobID|Account|Partition|QOS|State|Submit|Start|Elapsed|AllocTRES\n";

    @TempDir
    private Path folder;

    @ParameterizedTest(name = "{0}: {1}, {2} nodes, {3} CPUs, {4}, {5} GPUs for {6}")
    @CsvSource({
        "slices, normal, 1, 8, 16G, 1, 01:00:00, 2.5",
        "slices, normal, 1, 7, 192G, 1, 01:00:00, 1.25",
        "slices, normal, 1, 7, 196609M, 1, 01:00:00, 2.5",
        "slices, normal, 2, 2, 2G, 2, 01:00:00, 2.5",
        "units, normal, 1, 1, 1G, 0, 00:06:00, 1",
        "units, normal, 1, 1, 1G, 0, 01:30:00, 1.5",
        "units, free, 1, 64, 1G, 0, 01:30:00, 1",
        "minutes, normal, 4, 448, 1G, 0, 00:05:00, 2",
        "minutes, premium, 4, 448, 1G, 0, 00:05:00, 4",
        "minutes, normal, 4, 448, 1G, 0, 00:30:00, 4",
        "factors, preempt, 3, 768, 1G, 0, 04:00:00, 6",
        "factors, premium, 3, 768, 1G, 0, 04:00:00, 24",
        "factors, overrun, 3, 768, 1G, 0, 04:00:00, 0",
        "factors, normal, 255, 255, 1G, 0, 01:00:00, 255",
        "factors, premium, 512, 512, 1G, 0, 01:00:00, 512",
        "factors, normal, 512, 512, 1G, 0, 01:00:00, 128",
        "sum, normal, 1, 4, 40G, 0, 02:00:00, 24",
        "thirds, normal, 1, 1, 1G, 0, 01:00:00, 1",
        "thirds, normal, 1, 2, 1G, 0, 01:00:00, 2"
    })
    void quoteChargeReplayAndTheCycleAgree(
            String rule, String qos, int nodes, int cpus, String memory, int gpus, String time, double units) {
        // It starts just before midnight, so that a minimum has to hold for two days together.
        CliSandbox site = site(
                rule,
                "1|geo|p|%s|COMPLETED|2025-03-04T23:58:00|2025-03-04T23:58:00|%s|cpu=%d,gres/gpu=%d,mem=%s,node=%d\n"
                        .formatted(qos, time, cpus, gpus, memory, nodes));
        site.write("job.sh", "#SBATCH -p p -q " + qos + " -N " + nodes + " -t " + time + "\n")
                .run("run --at 2025-03-10")
                .output();

        assertThat(List.of(
                        site.json("charge jobs.txt"),
                        site.json("usage --from 2025-03-01 --to 2025-03-09"),
                        site.json("quote job.sh --cpus %d --mem %s --gpus %d".formatted(cpus, memory, gpus))))
                .allSatisfy(report ->
                        assertThat(report.get("serviceUnits").asDouble()).isCloseTo(units, within(0.001)));
        assertThat(replayed()).isCloseTo(units, within(0.001));
    }

    @Test
    void aMinimumIsOwedByAJobThatExitsAtOnceButNotByOneThatNeverStarted() {
        CliSandbox site = site("minutes", """
     1|geo|p|normal|FAILED|2025-03-04T10:00:00|2025-03-04T10:00:00|00:00:00|cpu=112,node=1
     2|geo|p|normal|CANCELLED by 5001|2025-03-04T10:00:00|None|00:00:00|
     3|geo|p|normal|CANCELLED by 5001|2025-03-04T10:00:00|2025-03-04T11:00:00|00:00:00|cpu=112,node=1
     4|geo|p|normal|PENDING|2025-03-04T10:00:00|Unknown|00:00:00|
     """);
        site.run("run --at 2025-03-10").output();

        assertThat(List.of(
                        site.json("charge jobs.txt").get("serviceUnits").asDouble(),
                        site.json("usage --from 2025-03-01 --to 2025-03-09")
                                .get("serviceUnits")
                                .asDouble(),
                        replayed()))
                .containsOnly(0.5);
    }

    @Test
    void aJobInSeveralPartsOwesOneMinimum() {
        CliSandbox site = site("minutes", """
     1|geo|p|normal|RESIZING|2025-03-04T10:00:00|2025-03-04T10:00:00|00:03:00|cpu=224,node=2
     1|geo|p|normal|COMPLETED|2025-03-04T10:03:00|2025-03-04T10:03:00|00:03:00|cpu=112,node=1
     """);

        assertThat(site.json("charge jobs.txt").get("serviceUnits").asDouble()).isEqualTo(0.2 + 0.5);
    }

    @Test
    void aNewRuleLeavesEarlierDaysAsTheyWere() {
        String job = "%d|geo|p|normal|COMPLETED|%2$sT10:00:00|%2$sT10:00:00|00:06:00|cpu=1,mem=1G,node=1\n";
        CliSandbox site = site("units", "");
        site.run("run --at 2025-03-03").output();
        site.write(
                        "hpcbudget.yaml",
                        Shell.read(folder.resolve("hpcbudget.yaml")).replace("minimumUnits: 1", "minimumUnits: 5"))
                .run("run --at 2025-03-06")
                .output();

        site.write("jobs.txt", HEADER + job.formatted(1, "2025-03-04") + job.formatted(2, "2025-03-07"))
                .run("run --at 2025-03-10")
                .output();

        assertThat(site.json("usage --from 2025-03-01 --to 2025-03-09")
                        .get("serviceUnits")
                        .asInt())
                .isEqualTo(1 + 5);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "slices | --cpus 8 --gpus 1 --time 60 | (1 n × 2/4 (max(8/28 CPUs, 0/786432 MB, 1/4 GPUs), rounded up) × 5) × 1 h",
                "sum | --cpus 4 --mem 40G --time 120 | (1 n × (4/32 CPUs + 40960/327680 MB) × 48) × 2 h",
                "minutes | --cpus 1 --qos premium --time 5 | (1 n × max(1/112 CPUs, 1) × 2) × factor 2 × 0.25 h (the minimum time)",
                "units | --cpus 1 --time 6 | (1 n × max(1/128 CPUs, 0/262144 MB) × 128) × 0.1 h, and at least 1"
            })
    void theArithmeticShowsEachRule(String rule, String options, String arithmetic) {
        assertThat(site(rule, "")
                        .json("quote --partition p " + options)
                        .get("arithmetic")
                        .asText())
                .isEqualTo(arithmetic);
    }

    @Test
    void aFactorByQosNeedsThatColumn() {
        assertThat(site("factors", "")
                        .write("jobs.txt", "JobID|Account|Partition|Elapsed|AllocTRES\n")
                        .run("charge jobs.txt")
                        .err())
                .contains("jobs.txt line 1: it lacks the column QOS");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "{factor: 2} | give it qos or minNodes",
                "{qos: a} | factor",
                "{qos: a, factor: -1} | factor",
                "{qos: a, factor: 100}, {minNodes: 2, factor: 100} | over a thousand"
            })
    void aFactorThatMakesNoSenseIsRefused(String factors, String remedy) {
        Shell.Result result = site("sum", "")
                .write("hpcbudget.yaml", "rates: {factors: [" + factors + "], " + RULES.get("sum") + "}\n")
                .run("charge jobs.txt");

        assertThat(result.err()).contains("hpcbudget.yaml line 1", remedy);
    }

    @Test
    void theManualsThreeCentresChargeWhatItSays() {
        String manual = Shell.read(Shell.ROOT.resolve("docs/service-units.md"));
        List<String> centres = Pattern.compile("(?s)```yaml\\n(.*?)```")
                .matcher(manual.substring(manual.indexOf("## Charging rules")))
                .results()
                .map(block -> block.group(1))
                .toList();
        List<String> jobs = List.of(
                "cpu --nodes 3 --qos premium --time 240",
                "gpu --cpus 8 --gpus 1 --time 60",
                "main --cpus 4 --mem 40G --time 120");

        assertThat(IntStream.range(0, jobs.size())
                        .mapToObj(centre -> new CliSandbox(folder)
                                .write("hpcbudget.yaml", centres.get(centre))
                                .json("quote --partition " + jobs.get(centre))
                                .get("serviceUnits")
                                .asDouble()))
                .containsExactly(24.0, 2.5, 24.0);
    }

    /** The units of the jobs that a replay would run. */
    private double replayed() {
        JobPricer pricing = Configuration.read(
                        InputFile.read(folder.resolve("hpcbudget.yaml"), "hpcbudget.yaml"),
                        name -> InputFile.read(folder.resolve(name), name),
                        Configuration.RunLocation.NOWHERE)
                .settings()
                .pricing();
        Sacct sacct = new Sacct("jobs.txt", List.of(), ZoneOffset.UTC, pricing.rates(), Set.of());
        return Trace.read(
                        new StringReader(Shell.read(folder.resolve("jobs.txt"))),
                        sacct,
                        pricing,
                        LocalDate.EPOCH,
                        warnings -> {})
                .byAccount()
                .get("geo")
                .stream()
                .mapToDouble(job -> job.perHour().amount().doubleValue() * job.runTime() / 3600)
                .sum();
    }

    private CliSandbox site(String rule, String jobs) {
        return new CliSandbox(folder)
                .write(
                        "hpcbudget.yaml",
                        "usage: {file: jobs.txt}\ncorePrice: {usdPerWeek: 168}\nrates: {" + RULES.get(rule) + "}\n")
                .write("jobs.txt", HEADER + jobs);
    }
}
