package hpcbudget.tests.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.cli.embedded.SqliteTable;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.cycle.Cycle;
import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ProblemKeys;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.LocalTransport;
import hpcbudget.tests.lab.SlurmLab;
import hpcbudget.tests.simulation.MeteredBill;
import hpcbudget.tests.simulation.SimulatedPorts;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Each command costs a stack seconds of waiting for SSM, so a cycle sends few. */
class CommandsToTheHeadNodeTest {
    @AutoClose
    private final SlurmLab slurm = new SlurmLab();

    @TempDir
    private Path folder;

    private final List<String> answers = new ArrayList<>();

    @Test
    void aCycleWithNothingToChangeReadsSlurmAndItsJobsInOneCommandAndRenewsMybalanceInAnother() {
        slurm.addAccounts("geo");
        cycle(Instant.now(), slurm.environment());
        slurm.runBriefly("-A geo");

        CycleStatus status = cycle(Instant.now(), slurm.environment());

        assertThat(status.changes()).isEmpty();
        assertThat(answers).hasSize(2);
        assertThat(answers.get(0)).contains("\nassociations ", "|geo|news|main|");
        assertThat(answers.get(1)).isEqualTo("hpcbudget 1\nerrors 0\nend\n");
        assertThat(slurm.run("../hpcbudget/mybalance geo")).contains("0 minutes ago");

        slurm.run("mkdir broken && ln -s /bin/false broken/sacct");
        Map<String, String> broken = new HashMap<>(slurm.environment());
        broken.merge("PATH", slurm.folder() + "/work/broken:", (path, first) -> first + path);
        assertThat(cycle(Instant.now(), broken).problems().stream().map(Problem::key))
                .as("jobs that cannot be read leave the cluster in view")
                .contains(ProblemKeys.NO_JOBS)
                .doesNotContain(ProblemKeys.NO_CLUSTER);
    }

    private CycleStatus cycle(Instant at, Map<String, String> environment) {
        answers.clear();
        HeadNode headNode = new HeadNode((verb, request) -> {
            byte[] answer = new LocalTransport(environment).run(verb, request);
            answers.add(new String(answer, UTF_8));
            return answer;
        });
        String yaml =
                "{mode: enforce, budgets: budgets.csv, corePrice: {usdPerWeek: 10}, costs: {file: costs.csv}, cluster: {transport: local, cpusPerCore: 1}}";
        Settings settings = Configuration.read(
                        new InputFile("hpcbudget.yaml", yaml.getBytes(UTF_8)),
                        name -> new InputFile(name, "group,weeklyBudget\ngeo,100\n".getBytes(UTF_8)),
                        Configuration.RunLocation.NOWHERE)
                .settings();
        Blobs blobs = new FolderBlobs(folder);
        CostSource bill = new MeteredBill(days -> days.days().stream()
                .map(day -> new CostLine(day, "geo", Money.of("1")))
                .toList());
        try (SqliteTable table = new SqliteTable(folder.resolve("state.db"));
                StoreSession session =
                        new JsonStore(table, blobs, InstantSource.system()).lease(Duration.ofMinutes(5))) {
            return new Cycle(settings, SimulatedPorts.of(bill, headNode, null, blobs, InstantSource.system()))
                    .run(session, new Trigger(at, Trigger.Scope.ALL, at.plusSeconds(600), List.of()));
        }
    }
}
