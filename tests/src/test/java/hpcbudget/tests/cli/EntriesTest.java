package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Entries from the command line, on a site with no cluster. */
class EntriesTest {
    private static final String CONFIGURATION = """
            usage: {file: jobs.txt}
            allocations:
              - {group: geo, cores: 10, start: 2025-01-01, end: 2025-12-31}
              - {group: bio, cores: 10, start: 2025-01-01, end: 2025-12-31}
            """;
    private static final String AT = " --at 2025-01-11";

    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeEach
    void configure() {
        site = new CliSandbox(folder, Map.of("SUDO_USER", "ops"))
                .write("hpcbudget.yaml", CONFIGURATION)
                .write("jobs.txt", """
                JobID|Account|NCPUS|Start|Elapsed|State
                7|geo|1|2025-01-02T00:00:00|01:00:00|COMPLETED
                7|geo|10|2025-01-05T00:00:00|01:00:00|NODE_FAIL
                7|geo|10|2025-01-05T02:00:00|10:00:00|COMPLETED
                8|bio|100|2025-01-05T09:00:00|10:00:00|FAILED
                9|bio|100|2025-01-05T09:00:00|01:00:00|RUNNING
                """);
        site.run("run" + AT).output();
    }

    @Test
    void aStatementShowsEveryLineWithWhoWhenAndWhy() {
        site.run("adjust geo -50 --reason mistake" + AT).output();

        assertThat(site.run("statement geo --csv").output().lines())
                .contains(
                        "2025-01-01,opening,14400,14400,",
                        "2025-01-02,grant,240,14640,",
                        "2025-01-02,usage,-1,14639,",
                        "2025-01-11,entry,-50,16639,\"adjust geo by -50 units, by ops at 2025-01-11T00:00:00Z: mistake\"");
        site.run("run --at 2025-02-03").output();
        assertThat(site.run("statement geo --csv").output()).endsWith("2025-02-03,lapse,-240,21840,");
    }

    @Test
    void aRefundCoversAJobsAttemptsButNotAnEarlierJobWithItsIdAndNeverRepeats() {
        assertThat(site.json("refund 7 --reason lost" + AT)
                        .at("/postings/0/amount")
                        .asInt())
                .isEqualTo(110);
        assertThat(site.run("refund 7 --reason again" + AT).output()).startsWith("Nothing to refund");

        JsonNode outage =
                site.json("refund --from 2025-01-05T09:30:00Z --to 2025-01-05T10:00:00Z --reason outage" + AT);
        assertThat(outage.get("postings"))
                .isEqualTo(JsonHttp.parse("[{\"name\": \"bio\", \"unit\": \"units\", \"amount\": 1000}]"));
    }

    @Test
    void nodeFailuresAreRefundedByThemselvesOnceIfThatIsAskedFor() {
        site.write("hpcbudget.yaml", CONFIGURATION + "allocationRules: {refundNodeFailures: true}\n")
                .run("run" + AT)
                .output();
        site.run("run" + AT + "T01:00:00Z").output();

        assertThat(site.run("statement geo").output().lines())
                .filteredOn(line -> line.contains("entry"))
                .singleElement()
                .asString()
                .contains("10.00", "node failure");
    }

    @Test
    void aRepeatedEventRefundsANodeFailureThatHasHappenedSince() {
        site.write("hpcbudget.yaml", CONFIGURATION + "allocationRules: {refundNodeFailures: true}\n")
                .run("run" + AT)
                .output();
        site.write("jobs.txt", """
                JobID|Account|NCPUS|Start|Elapsed|State
                10|geo|3|2025-01-05T20:00:00|01:00:00|NODE_FAIL
                """).run("run" + AT).output();

        assertThat(site.run("statement geo --csv").output()).contains("2025-01-05,entry,10,", "2025-01-05,entry,3,");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "transfer geo bio 99999|balance of only",
                "transfer geo geo 1|two different",
                "adjust gea 1|did you mean geo",
                "adjust geo 1,000|will not do",
                "refund 9|no finished",
                "adjust geo 1 --unit usd|no balance in usd"
            })
    void anEntryThatCannotBeMadeIsRefusedAndLeavesNoTrace(String command, String message) {
        Shell.Result result = site.run(command + " --reason test" + AT);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(message);
        assertThat(site.run("statement geo").output()).doesNotContain("entry");
    }
}
