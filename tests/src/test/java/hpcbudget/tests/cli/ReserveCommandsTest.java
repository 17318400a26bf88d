package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A reserve at a site that has only files: a period of three days, and a dump with no AllocTRES. */
class ReserveCommandsTest {
    private static final String CONFIGURATION = """
            budgets: budgets.csv
            policy: paced
            paced: {start: 2025-03-03, end: 2025-03-05, reserve: true}
            corePrice: {usdPerWeek: 16.8}
            costs: {file: costs.csv}
            usage: {file: jobs.txt}
            machines: {file: machines.csv, bootMinutes: 4, idleMinutes: 10}
            rates: {unitsPerNodeHour: 48, nodeTypes: [{name: std, nodes: ['n*'], cpus: 48, usdPerHour: 4.80}]}
            """;

    @TempDir
    private Path folder;

    @Test
    void oneCoreReservesItsWholeMachineAndTheStatusKeepsWhatIsAdmitted() {
        CliSandbox site = site(CONFIGURATION);

        JsonNode geo = site.json("run --at 2025-03-03T11:00:00Z").at("/groups/0");

        // Of $300, an hour is spent and ten more are reserved, with the idle tail. Seven nodes may boot and idle.
        assertThat(geo.at("/paced/spent").asDouble()).isEqualTo(4.80);
        assertThat(geo.at("/paced/reserved").asDouble()).isEqualTo(48.80);
        assertThat(geo.at("/admits/nodes").asLong()).isEqualTo(7);
        assertThat(geo.at("/admits/nodeMinutes").asLong()).isEqualTo(3750 - 60 - 600 - 7 * 74);
        assertThat(site.json("status --at 2025-03-03T11:00:00Z").at("/groups/0/admits"))
                .isEqualTo(geo.get("admits"));
        assertThat(site.run("doctor --at 2025-03-03T11:00:00Z").out()).contains("at most $33.60 past its reserve");
    }

    @Test
    void withoutAReserveNothingIsAdmittedByItAndTheDoctorSaysWhatThatRisks() {
        CliSandbox site = site(CONFIGURATION.replace(", reserve: true", ""));

        assertThat(site.json("run --at 2025-03-03T11:00:00Z").at("/groups/0").has("admits"))
                .isFalse();
        assertThat(site.run("doctor --at 2025-03-03T11:00:00Z").out())
                .contains("costs $115.20 a day, and be counted at $2.40", "reserve: true");
    }

    private CliSandbox site(String configuration) {
        return new CliSandbox(folder)
                .write("hpcbudget.yaml", configuration)
                .write("budgets.csv", "group,weeklyBudget\ngeo,700\n")
                .write("costs.csv", "date,group,cost\n")
                .write(
                        "machines.csv",
                        "instance,node,group,cpus,usdPerHour,start,end\ni-1,n1,geo,48,4.80,2025-03-03T10:00:00,\n")
                .write("jobs.txt", """
                JobIDRaw|Account|State|Submit|Start|End|ElapsedRaw|TimelimitRaw|AllocCPUS|NNodes|NodeList
                1|geo|RUNNING|2025-03-03T10:00:00|2025-03-03T10:00:00|Unknown|3600|660|1|1|n1
                """);
    }
}
