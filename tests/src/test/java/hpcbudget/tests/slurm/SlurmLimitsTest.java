package hpcbudget.tests.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.slurm.LocalTransport;
import hpcbudget.slurm.Transport;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Core limits on a real Slurm, with hpcbudget on the head node itself. */
class SlurmLimitsTest {
    private static final String RUN = "run --at 2025-03-10T00:00:00Z";

    private static SlurmLab slurm;

    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab("""
                NodeName=n1 Port=@P10@ Sockets=1 CoresPerSocket=64 ThreadsPerCore=2 RealMemory=262144
                PartitionName=main Nodes=n1 Default=YES
                """, "");
        slurm.addAccounts("geo,bio");
        slurm.run("sacctmgr -i add cluster elsewhere && sacctmgr -i add account far cluster=lab,elsewhere");
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @BeforeEach
    void configure() {
        slurm.forgetHpcbudget();
        slurm.run(
                "sacctmgr -i modify account where name=geo cluster=lab set GrpTRES=cpu=500,node=3; sacctmgr -i modify account where name=bio cluster=lab set GrpTRES=cpu=-1");
        site = new CliSandbox(folder, slurm.environment())
                .write("budgets.csv", "geo,100\nbio,200\n")
                .write("costs.csv", "date,group,cost\n2025-03-04,geo,1\n");
        mode("enforce");
    }

    @Test
    void aLimitCountsThreadsLeavesOtherLimitsAndIsWrittenOnce() {
        assertThat(site.json(RUN).get("slurmChanges").asInt()).isEqualTo(2);
        assertThat(limits()).containsExactly("cpu=20,node=3", "cpu=40");
        assertThat(site.json(RUN).get("changes")).isEmpty();
    }

    @Test
    void observingAndADryRunShowTheChangesAndMakeNone() {
        assertThat(site.run(RUN + " --dry-run").output()).contains("account geo: 500 -> 20");
        assertThat(folder.resolve("state.db")).doesNotExist();
        mode("observe");
        assertThat(site.run(RUN).output()).contains("account bio: none -> 40");

        assertThat(limits()).containsExactly("cpu=500,node=3", "");
        assertThat(slurm.folder().resolve("hpcbudget")).doesNotExist();
    }

    @Test
    void aGroupThatLeavesOrGoesBackToObserveGetsWhatItHad() {
        site.run(RUN).output();
        site.write("budgets.csv", "group,weeklyBudget,mode\nbio,200,observe\n")
                .run(RUN)
                .output();

        assertThat(limits()).containsExactly("cpu=500,node=3", "");
        assertThat(slurm.folder().resolve("hpcbudget/originals")).isEmptyFile();
    }

    @Test
    void theHeadNodeRemembersTheOriginalsWhenTheStoreIsLost() throws IOException {
        site.run(RUN).output();
        Files.delete(folder.resolve("state.db"));

        assertThat(site.run(RUN).err()).contains("not the store that set the cluster's limits");
        slurm.run(slurm.folder().resolve("hpcbudget/head-node") + " restore");

        assertThat(limits()).containsExactly("cpu=500,node=3", "");
    }

    @Test
    void rootRestoresEverythingWithNoAwsAndNothingIsAppliedUntilRootResumes() {
        String command = "env -i " + slurm.folder().resolve("hpcbudget/head-node");
        site.run(RUN).output();

        assertThat(slurm.run(command + " restore")).startsWith("Restored 2 values");
        assertThat(site.run(RUN).err()).contains("paused", "head-node resume");
        assertThat(limits()).containsExactly("cpu=500,node=3", "");

        slurm.run(command + " resume");
        assertThat(site.run(RUN).err()).doesNotContain("by hand");
        assertThat(limits()).containsExactly("cpu=20,node=3", "cpu=40");
    }

    @Test
    void aHandEditIsRepairedAndReportedOnce() {
        site.run(RUN).output();
        slurm.run("sacctmgr -i modify account where name=bio cluster=lab set GrpTRES=cpu=999");
        site.run(RUN).output();
        site.run(RUN).output();

        assertThat(slurm.limits("bio")).isEqualTo("cpu=40");
        assertThat(site.mail())
                .filteredOn(mail -> mail.text().contains("had been changed to 999"))
                .hasSize(1);
    }

    @Test
    void aMissingAccountIsReportedAndTheOthersGoOnInThisClusterOnly() {
        Shell.Result result = site.write("budgets.csv", "ghost,1\nfar,100\n").run(RUN);

        assertThat(result.status()).isEqualTo(1);
        assertThat(result.err()).contains("sacctmgr -i add account ghost cluster=lab");
        assertThat(slurm.run("sacctmgr -nP show assoc account=far format=cluster,grptres")
                        .lines())
                .containsExactlyInAnyOrder("elsewhere|", "lab|cpu=20");
    }

    @Test
    void aLimitThatAQosOverridesIsNeverCalledEnforcedAndTheFixWorks() {
        slurm.run(
                "sacctmgr -i add qos wide GrpTRES=cpu=100 && sacctmgr -i modify account where name=geo cluster=lab set qos+=wide");
        JsonNode report = site.run(RUN + " --json").json();
        slurm.awaitRunning(slurm.submit("-A geo --qos wide -n 30"));
        slurm.cancelAll();

        assertThat(states(report)).containsExactly("not-enforced", "enforced");
        slurm.run(report.at("/problems/0/fix").asText());
        assertThat(states(site.json(RUN))).containsOnly("enforced");
    }

    @Test
    void withParallelClustersDefaultsTheDoctorNamesWhomEnforcingWouldLockOut() {
        try (SlurmLab lax = new SlurmLab(
                "NodeName=n1 Port=@P10@ CPUs=8 RealMemory=8192\nPartitionName=main Nodes=n1 Default=YES\n",
                "AccountingStorageEnforce=")) {
            lax.run("sacctmgr -i add account geo,bio");
            lax.awaitRunning(lax.submit("-A geo"));
            CliSandbox there = new CliSandbox(folder, lax.environment());

            SlurmLab.eventually(() -> assertThat(there.run("doctor").out())
                    .contains(
                            "FAIL  Slurm enforces limits",
                            "QOS for them: news.",
                            "- AccountingStorageEnforce: associations,limits"));
            assertThat(states(there.run(RUN + " --json").json())).containsOnly("not-enforced");
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "set account_cpus geo,bio 1",
                "remember account_cpus root 1",
                "set account_cpus bio abc",
                "set account_cpus bio -5",
                "set account_cpus bio 1 cluster=elsewhere",
                "remember account_cpus $(id) 1",
                "remember account_cpus a[0] 1",
                "remember account_cpus -bio 1",
                "remember account_cpus Bio 1",
                "remember account_cpus a2345678901234567890123456789012345678901234567890123456789012345 1",
                "balances bio",
                "balances ../bio text",
                "balances bio a\u001b[2Jb",
                "balances bio café",
                "set grpjobs bio 1",
                "run account_cpus bio 1",
                "set account_cpus geo 1",
                "end\nset account_cpus bio 2"
            })
    void theScriptRefusesAWholePlanForOneLineOutsideItsGrammar(String line) {
        assertThatThrownBy(() -> apply(9_999_999_999L, line + "\nend\n"))
                .isInstanceOf(UnavailableException.class)
                .hasMessageContaining("the plan");
        assertThat(limits()).containsExactly("cpu=500,node=3", "");
    }

    @Test
    void theScriptRefusesAPlanThatIsCutOffOrExpiredAndAStateFolderThatOthersCanWrite() {
        assertThatThrownBy(() -> apply(9_999_999_999L, "")).hasMessageContaining("cut off");
        assertThatThrownBy(() -> apply(1, "end\n")).hasMessageContaining("expired");
        slurm.run("chmod 777 " + slurm.folder().resolve("hpcbudget"));
        assertThatThrownBy(() -> apply(9_999_999_999L, "end\n")).hasMessageContaining("others can write");
        assertThat(slurm.limits("bio")).isEmpty();
    }

    private static void apply(long expires, String rest) {
        new LocalTransport(slurm.environment())
                .run(
                        Transport.Verb.APPLY,
                        ("hpcbudget 1\ncluster lab\ngeneration 1\nexpires " + expires
                                        + "\nremember account_cpus bio -\nset account_cpus bio 7\n" + rest)
                                .getBytes(UTF_8));
    }

    private void mode(String mode) {
        site.write("hpcbudget.yaml", "mode: " + mode + "\n" + """
                budgets: budgets.csv
                corePrice: {usdPerWeek: 10}
                costs: {file: costs.csv}
                cluster: {transport: local}
                mail: {from: hpc@example.org, admin: admin@example.org}
                """);
    }

    private static List<String> limits() {
        return List.of(slurm.limits("geo"), slurm.limits("bio"));
    }

    private static List<String> states(JsonNode report) {
        return JsonHttp.each(report.get("groups"))
                .map(group -> group.get("state").asText())
                .toList();
    }
}
