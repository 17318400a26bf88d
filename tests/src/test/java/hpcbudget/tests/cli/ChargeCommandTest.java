package hpcbudget.tests.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.formats.report.JobRow;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ChargeCommandTest {
    @TempDir
    private Path folder;

    @Test
    void aJobAcrossNodeTypesIsChargedForEachAndAWholeNodeForAnyUse() {
        CliSandbox site = new CliSandbox(folder).write("hpcbudget.yaml", """
                rates:
                  unitsPerNodeHour: 10
                  nodeTypes:
                    - {name: plain, partitions: [q], cpus: 8}
                    - {name: fast, nodes: ["q-dy-fast-*"], cpus: 8, factor: 3, wholeNode: true}
                """);
        byte[] dump =
                "JobID|Account|Partition|Elapsed|AllocTRES|NodeList\n1|geo|q|02:00:00|cpu=6,node=3|q-dy-fast-[1-2],q-st-plain-1\n"
                        .getBytes(UTF_8);

        JsonNode job = site.run("charge - --jobs --json", dump).json().at("/eachJob/0");

        assertThat(job.get("serviceUnits").asInt()).isEqualTo(125);
        assertThat(job.get("arithmetic").asText())
                .isEqualTo("(1 plain × max(6/24 CPUs) × 10 + 2 fast × max(6/24 CPUs, 1) × 30) × 2 h");
    }

    @Test
    void usageShowsAnyRangeOfDaysByGroupUserOrJob() {
        CliSandbox site = new CliSandbox(folder)
                .write("hpcbudget.yaml", "usage: {file: jobs.txt, timeZone: Europe/Oslo}\n")
                .write("jobs.txt", """
                JobID|Account|User|NCPUS|Start|End|Elapsed
                1|geo|lee|10|2025-03-09T21:00:00|2025-03-10T07:00:00|10:00:00
                2|geo|=kim|1|2025-03-10T12:00:00|2025-03-10T13:00:00|01:00:00
                """);
        site.run("run --at 2025-03-11").output();

        assertThat(site.json("usage --from 2025-03-09 --to 2025-03-09")
                        .at("/rows/0/coreHours")
                        .asInt())
                .isEqualTo(40);
        assertThat(site.run("usage geo --from 2025-03-10 --by user --csv")
                        .output()
                        .lines())
                .containsExactly(
                        "User,Group,Jobs,Core-hours,Service units,USD,Basis",
                        "lee,geo,1,60,60,,unknown",
                        "'=kim,geo,1,1,1,,unknown");
        assertThat(site.json("usage --to 2025-03-31 --by job").findValuesAsText("name"))
                .containsExactly("1", "2");
    }

    @Test
    void aDumpThatChangesItsFormCountsNoJobTwice() {
        CliSandbox site = new CliSandbox(folder)
                .write("hpcbudget.yaml", "usage: {file: j.txt}\n")
                .write("j.txt", "JobID|Account|NCPUS|Start|Elapsed\n1|geo|4|2025-03-04T09:00:00|01:00:00\n");
        site.run("run --at 2025-03-10").output();
        site.write("j.txt", "JobID|Cluster|Account|NCPUS|Start|Elapsed\n1|lab|geo|4|2025-03-04T09:00:00|01:00:00\n")
                .run("run --at 2025-03-10")
                .output();

        assertThat(site.write("hpcbudget.yaml", "usage: {file: j.txt, timeZone: Europe/Oslo}\n")
                        .run("run --at 2025-03-10")
                        .err())
                .contains("would count twice if read in the zone Europe/Oslo");
        assertThat(site.json("usage --to 2025-03-31").get("coreHours").asInt()).isEqualTo(4);
    }

    @Test
    void aBillThatChargesNobodyForDaysWithJobsIsNotBelieved() {
        CliSandbox site = new CliSandbox(folder)
                .write(
                        "hpcbudget.yaml",
                        "budgets: b.csv\ncorePrice: {usdPerWeek: 10}\ncosts: {file: c.csv}\nusage: {file: j.txt}\n")
                .write("b.csv", "geo,100\n")
                .write("c.csv", "date,group,cost\n2025-03-04,,50\n")
                .write("j.txt", "JobID|Account|NCPUS|Start|Elapsed\n1|geo|4|2025-03-04T00:00:00|09:00:00\n");

        Shell.Result result = site.run("run --at 2025-03-10 --json");

        assertThat(result.err()).contains("The bill does not match the jobs");
        assertThat(result.json().at("/groups/0").has("coreLimit")).isFalse();
    }

    @Test
    void theAthenaTableInTheManualHasTheExportsColumns() {
        String manual = Shell.read(Shell.ROOT.resolve("docs/service-units.md"));
        String columns = manual.substring(manual.indexOf("CREATE EXTERNAL TABLE"), manual.indexOf("PARTITIONED BY"));

        assertThat(Pattern.compile("(\\w+) (string|bigint)")
                        .matcher(columns)
                        .results()
                        .map(column -> column.group(1)))
                .containsExactlyElementsOf(JobRow.HEADER);
    }

    @Test
    void monthlyDumpsMadeWithTruncateAddUpWhetherJoinedOrReadOneAfterTheOther() {
        String header = "JobID|Account|NCPUS|State|Submit|Start|End|Elapsed\n";
        String february =
                header + "1|geo|10|RUNNING|2025-02-27T09:00:00|2025-02-28T00:00:00|2025-03-01T00:00:00|1-00:00:00\n";
        String march =
                header + "1|geo|10|COMPLETED|2025-02-27T09:00:00|2025-03-01T00:00:00|2025-03-03T00:00:00|2-00:00:00\n";
        CliSandbox site = new CliSandbox(folder)
                .write("hpcbudget.yaml", "usage: {file: j.txt}\n")
                .write("both.txt", february + march);

        for (String dump : List.of(february, march, february)) {
            site.write("j.txt", dump).run("run --at 2025-04-01").output();
        }

        assertThat(site.json("charge both.txt").at("/groups/0").toString()).contains("\"jobs\":1,\"coreHours\":720");
        assertThat(site.json("usage --from 2025-02-01 --to 2025-02-28")
                        .get("coreHours")
                        .asInt())
                .isEqualTo(240);
        assertThat(site.json("usage --from 2025-03-01 --to 2025-03-31")
                        .get("coreHours")
                        .asInt())
                .isEqualTo(480);
    }

    @Test
    void anEmptyDumpIsNamedAndSetsNoLimitThatDependsOnJobs() {
        CliSandbox site = new CliSandbox(folder)
                .write(
                        "hpcbudget.yaml",
                        "budgets: b.csv\ncorePrice: {usdPerWeek: 10}\ncosts: {file: c.csv, split: jobs}\nusage: {file: j.txt}\n")
                .write("b.csv", "geo,100\n")
                .write("c.csv", "date,group,cost\n2025-03-04,,50\n")
                .write("j.txt", "");

        Shell.Result run = site.run("run --at 2025-03-10 --json");

        assertThat(site.run("charge j.txt").err()).contains("j.txt has no jobs and no header");
        assertThat(run.err()).contains("j.txt has no jobs and no header");
        assertThat(run.json().at("/groups/0").has("coreLimit")).isFalse();
        assertThat(site.write("j.txt", "JobID|Account|NCPUS|Start|Elapsed\n")
                        .json("run --at 2025-03-10")
                        .at("/groups/0")
                        .has("coreLimit"))
                .isTrue();
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void aDumpOpensInEachEncodingThatWindowsSaves(String encoding) {
        byte[] dump =
                "JobID|JobName|Account|NCPUS|Elapsed\r\n1|größe|geo|4|02:00:00\r\n".getBytes(Charset.forName(encoding));

        assertThat(new CliSandbox(folder)
                        .run("charge - --json", dump)
                        .json()
                        .get("coreHours")
                        .asInt())
                .isEqualTo(8);
    }
}
