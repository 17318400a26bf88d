package hpcbudget.tests.stack;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.aws.headnode.TransferUrls;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.formats.api.FunctionEvent;
import hpcbudget.formats.api.FunctionReply;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.PackagedFunction;
import hpcbudget.tests.lab.RunCommandStandIn;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import hpcbudget.tests.lab.SynthesizedStack;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import software.amazon.awssdk.regions.Region;

/** The weekly run in a stack, from Cost Explorer to a real Slurm. */
class WeeklyRunTest {
    private static final String CONFIGURATION = """
            mode: enforce
            budgets: budgets.csv
            corePrice: {instanceType: r5.large}
            costs: {costExplorer: {tag: BusinessUnit}}
            cluster: {transport: ssm}
            mail: {from: hpc@example.org, admin: admin@example.org}
            """;
    private static final String BUDGETS =
            "group,weeklyBudget,owner\nBU1,1000,one@example.org\nBU2,2000,two@example.org\n";
    private static final String MONDAY = "2025-03-10T00:00:00Z";

    private static SlurmLab slurm;
    private static SynthesizedStack synthesized;
    private DeployedStack stack;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab();
        slurm.addAccounts("bu1,bu2");
        synthesized = new SynthesizedStack("weekly", slurm.folder());
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @BeforeEach
    void deploy() {
        slurm.forgetHpcbudget();
        slurm.run("sacctmgr -i modify account where name=bu1,bu2 set GrpTRES=cpu=-1");
        stack = new DeployedStack(synthesized);
        stack.configure(CONFIGURATION, BUDGETS);
        stack.costs.bill("2025-03-03", "700", "BusinessUnit", "BU1");
        stack.costs.bill("2025-03-09", "800", "BusinessUnit", "BU1");
        stack.costs.bill("2025-03-09", "2.2E+3", "BusinessUnit", "BU2");
    }

    @AfterEach
    void destroy() {
        stack.close();
    }

    @Test
    void thePackagedFunctionTurnsTheBillIntoLimitsThatSlurmEnforces() {
        stack.costs.throttle(2);
        try (PackagedFunction function = stack.packagedFunction()) {
            assertThat(function.invoke(DeployedStack.eventFile("weekly.json")).at("/status/problems"))
                    .as(function.log())
                    .isEqualTo(JsonHttp.parse("[]"));

            assertThat(slurm.limits("bu1")).isEqualTo("cpu=28");
            assertThat(slurm.limits("bu2")).isEqualTo("cpu=76");
            String first = slurm.submit("-A bu1 -n 20");
            slurm.awaitRunning(first);
            String second = slurm.submit("-A bu1 -n 10");
            slurm.awaitPending(second, "AssocGrpCpuLimit");
            slurm.run("scancel " + first);
            slurm.awaitRunning(second);
            slurm.cancelAll();

            assertThat(stack.newMail())
                    .filteredOn(mail -> mail.subject().startsWith("Over budget"))
                    .satisfiesExactlyInAnyOrder(
                            one -> assertThat(one.to() + one.text())
                                    .contains("one@example.org", "$1,500.00", "28 cores", "Slurm is enforcing this"),
                            two -> assertThat(two.to() + two.html())
                                    .contains("two@example.org", "$2,200.00", "76 cores"));
            assertThat(new String(stack.bucket().get("history/weekly/2025.csv"), UTF_8))
                    .contains("2025-03-10,BU1,1500.00,1000.00,42,28,23.688");
            int applies = stack.runCommand.applies().size();
            assertThat(stack.newActions())
                    .contains(
                            "ce:GetCostAndUsage",
                            "pricing:GetProducts",
                            "ec2:DescribeInstanceTypes",
                            "ssm:SendCommand",
                            "dynamodb:TransactWriteItems",
                            "ses:SendRawEmail");
            assertThat(stack.newDenials()).isEmpty();
            JsonNode metrics = JsonHttp.parse(function.log()
                    .lines()
                    .filter(line -> line.contains("CloudWatchMetrics"))
                    .findFirst()
                    .orElseThrow());
            assertThat(List.of(
                            metrics.get("Runs").asInt(),
                            metrics.get("FailedRuns").asInt(),
                            metrics.get("SlurmChanges").asInt()))
                    .containsExactly(1, 0, 2);
            assertThat(metrics.get("Stack"))
                    .isEqualTo(synthesized
                            .properties("AWS::Lambda::Function")
                            .at("/Environment/Variables/HPCBUDGET_STACK"));

            assertThat(function.invoke(DeployedStack.eventFile("weekly.json")).at("/status/changes"))
                    .isEqualTo(JsonHttp.parse("[]"));
            assertThat(stack.newMail()).isEmpty();
            assertThat(stack.runCommand.applies()).hasSize(applies);
            assertThat(stack.newActions()).isNotEmpty().doesNotContain("ce:GetCostAndUsage", "pricing:GetProducts");
        }
    }

    @Test
    void onlyThisClustersComputeCountsAndWhatNamesNoGroupIsShown() {
        stack.costs.bill("2025-03-04", "-500", "BusinessUnit", "BU1", "RECORD_TYPE", "Credit");
        stack.costs.bill("2025-03-04", "90", "BusinessUnit", "BU1", "RECORD_TYPE", "Tax");
        stack.costs.bill("2025-03-04", "300", "BusinessUnit", "BU1", "SERVICE", "Amazon FSx");
        stack.costs.bill("2025-03-04", "400", "BusinessUnit", "BU1", "parallelcluster:cluster-name", "another");
        stack.costs.bill("2025-03-04", "600", "BusinessUnit", "BU1", "REGION", "us-east-1");
        stack.costs.bill("2025-03-04", "40");
        stack.costs.bill("2025-03-04", "7", "BusinessUnit", "B$U3");

        CycleStatus status = stack.run(MONDAY);

        assertThat(status.groups().get(0).under(CoreLimit.class).orElseThrow().cost())
                .isEqualTo(Money.of("1500"));
        assertThat(status.unattributed()).isEqualTo(Money.of("47"));
        assertThat(toAdmin(stack.newMail(), "Warning"))
                .singleElement()
                .satisfies(
                        mail -> assertThat(mail.text()).contains("$40.00 names no group", "$7.00 belongs to \"B$U3\""));
    }

    @Test
    void aCostCategoryAndTheOtherSettingsShapeTheQuery() {
        stack.configure(
                CONFIGURATION.replace(
                        "{tag: BusinessUnit}",
                        "{category: Team, metric: unblended, thisClusterOnly: false, services: [], instanceTypes: c5.large, linkedAccounts: ['000000000007']}"),
                BUDGETS);
        stack.costs.activate("Team");
        stack.costs.bill(
                "2025-03-04",
                "10",
                "Team",
                "BU1",
                "INSTANCE_TYPE",
                "c5.large",
                "LINKED_ACCOUNT",
                "000000000007",
                "SERVICE",
                "Other",
                "parallelcluster:cluster-name",
                "another");
        stack.costs.bill("2025-03-04", "100", "Team", "BU1", "INSTANCE_TYPE", "c5.large");
        stack.costs.bill("2025-03-04", "1000", "Team", "BU1", "LINKED_ACCOUNT", "000000000007");

        assertThat(stack.run(MONDAY)
                        .groups()
                        .get(0)
                        .under(CoreLimit.class)
                        .orElseThrow()
                        .cost())
                .isEqualTo(Money.of("20"));
        assertThat(fixes()).as("the doctor, which cannot check the queues").contains("do not say which queue is whose");
    }

    @Test
    void aLateBillRevisesTheWeek() {
        stack.run(MONDAY);
        stack.newMail();
        stack.costs.bill("2025-03-09", "500", "BusinessUnit", "BU1");

        stack.answer(DeployedStack.event(DeployedStack.eventFile("hourly.json")));

        assertThat(slurm.limits("bu1")).isEqualTo("cpu=21");
        assertThat(stack.newMail())
                .extracting(Mail::subject)
                .singleElement()
                .asString()
                .startsWith("Limit revised from 28 to 21 cores: BU1 can run on 21 cores");
    }

    @Test
    void eachGroupIsPricedOnItsOwnMachineAndAnAmbiguousPriceIsRefused() {
        stack.prices.price("c5.4xlarge", "0.768");
        stack.prices.price("m5.large", "0.107");
        stack.prices.price("m5.large", "0.109");
        stack.configure(CONFIGURATION, "group,weeklyBudget,instanceType\nBU1,2000,c5.4xlarge\nBU2,2000,m5.large\n");

        CycleStatus status = stack.run(MONDAY);

        // Eight cores at 0.768 an hour make a core 16.128 a week.
        assertThat(slurm.limits("bu1")).isEqualTo("cpu=124");
        assertThat(slurm.limits("bu2")).isEmpty();
        assertThat(status.problems())
                .singleElement()
                .satisfies(
                        problem -> assertThat(problem.message()).contains("several prices ($0.107, $0.109 an hour)"));
    }

    @Test
    void aBadUploadLeavesTheLastGoodConfigurationInForce() {
        stack.run(MONDAY);
        stack.newMail();
        stack.bucket().put("config/budgets.csv", "BU1,9000\nBU2,2,000\n".getBytes(UTF_8));

        stack.answer(DeployedStack.event(DeployedStack.eventFile("configuration.json")));
        stack.run("2025-03-12T10:17:00Z");

        assertThat(slurm.limits("bu1")).isEqualTo("cpu=28");
        assertThat(stack.newMail())
                .singleElement()
                .satisfies(mail -> assertThat(mail.text()).contains("budgets.csv line 2", "last good configuration"));
    }

    @Test
    void noHeadNodeOrSeveralIsAnErrorThatChangesNothing() {
        stack.startHeadNode();
        assertThat(stack.run(MONDAY).problems())
                .anySatisfy(problem -> assertThat(problem.message()).startsWith("Several instances"));
        stack.terminateHeadNodes();
        CycleStatus status = stack.run(MONDAY);

        assertThat(status.problems())
                .anySatisfy(problem -> assertThat(problem.message()).startsWith("No running instance"));
        assertThat(status.groups()).extracting(GroupStatus::state).containsOnly(LimitStatus.State.NOT_APPLIED);
        assertThat(slurm.limits("bu1")).isEmpty();
    }

    @Test
    void anAnswerThatWasAlteredOnTheWayIsNotBelieved() {
        stack.tamperWithUploads(
                bytes -> new String(bytes, UTF_8).replace("bu2", "bu9").getBytes(UTF_8));

        assertThat(stack.run(MONDAY).problems())
                .anySatisfy(problem -> assertThat(problem.message()).contains("checksums differ"));
        assertThat(stack.runCommand.applies()).isEmpty();
    }

    @Test
    void anApplyThatTakesSevenMinutesIsWaitedFor() {
        stack.runCommand.slowTheNextApply(7);

        CycleStatus status = stack.run(MONDAY);

        assertThat(status.problems()).isEmpty();
        assertThat(status.groups()).extracting(GroupStatus::state).containsOnly(LimitStatus.State.ENFORCED);
    }

    @Test
    void anApplyThatOutlastsTheFunctionIsNotCalledAFailureOfTheCommand() {
        stack.runCommand.slowTheNextApply(7);

        FunctionReply reply =
                stack.answer(new FunctionEvent("aws.events", Instant.parse(MONDAY), null), Duration.ofMinutes(4));
        stack.runCommand.awaitEveryCommand();

        assertThat(reply.toStatus().problems())
                .anySatisfy(problem -> assertThat(problem.message())
                        .contains("outcome is not yet known")
                        .doesNotContain("did not succeed"));
        assertThat(slurm.limits("bu1")).isEqualTo("cpu=28");
        assertThat(stack.run("2025-03-10T01:17:00Z").groups())
                .extracting(GroupStatus::state)
                .containsOnly(LimitStatus.State.ENFORCED);
    }

    @Test
    void oneRefusedAddressStopsNoOtherMailAndItsLetterWaits() {
        stack.ses.sandbox("one@example.org");
        stack.run(MONDAY);
        List<Mail> mail = stack.newMail();
        assertThat(mail).extracting(Mail::to).contains("two@example.org").doesNotContain("one@example.org");
        assertThat(toAdmin(mail, "Failure: Mail to one@example.org was refused"))
                .hasSize(1);

        stack.ses.verifyAll();
        stack.run("2025-03-10T01:17:00Z");
        assertThat(stack.newMail()).extracting(Mail::to).containsOnly("one@example.org");
    }

    @Test
    void anAdministratorGoesFromInitToEnforcingAndAReaderCanOnlyLook() {
        CliSandbox desk = new CliSandbox(stack.folder());
        desk.run("init").output();
        desk.write("budgets.csv", BUDGETS);
        stack.tagQueue("other", "BU1");
        stack.commandLine("Administrator", "config push").output();
        assertThat(stack.commandLine("Administrator", "doctor").output())
                .contains("ok    Slurm enforces limits")
                .doesNotContain("FAIL");
        assertThat(stack.commandLine("Administrator", "run --at " + MONDAY).output())
                .contains("Would change in Slurm", "account bu1: none -> 28");
        assertThat(slurm.limits("bu1")).isEmpty();

        desk.write(
                "hpcbudget.yaml",
                Shell.read(stack.folder().resolve("hpcbudget.yaml")).replace("mode: observe", "mode: enforce"));
        stack.commandLine("Administrator", "config push").output();
        stack.run(MONDAY);

        assertThat(JsonHttp.named(
                                stack.commandLine("Reader", "status --json")
                                        .json()
                                        .get("groups"),
                                "BU1")
                        .get("state")
                        .asText())
                .isEqualTo("enforced");
        assertThat(stack.commandLine("Reader", "run").status()).isEqualTo(1);
        assertThat(stack.newDenials()).containsExactly("lambda:InvokeFunction");
    }

    @Test
    void theDoctorFindsWhatIsWrongInTheAccount() {
        stack.configure(CONFIGURATION.replace("BusinessUnit", "Dormant"), BUDGETS);
        stack.ses.sandbox("hpc@example.org", "example.org");
        stack.runCommand.agent(RunCommandStandIn.Agent.ASLEEP);

        assertThat(fixes())
                .contains(
                        "TagKey=Dormant,Status=Active",
                        "create-email-identity",
                        "--production-access-enabled",
                        "AmazonSSMManagedInstanceCore");
    }

    @Test
    @Tag("slow")
    void theDoctorFindsAQueueThatIsBilledToOneGroupAndOpenToAll() {
        stack.tagQueue("main", "BU1");
        stack.costs.bill(DateRange.dayOf(Instant.now()).minusDays(2).toString(), "5", "BusinessUnit", "BU1");
        assertThat(fixes()).contains("- Name: main", "AllowAccounts: bu1");
        assertThat(stack.run(MONDAY).problems())
                .extracting(Problem::title)
                .containsExactly("Others can spend BU1's budget");

        slurm.run("scontrol update partition=main AllowAccounts=bu1 && scontrol create PartitionName=spare Nodes=n1");
        try {
            assertThat(stack.doctor().stream().flatMap(check -> check.problems().stream()))
                    .singleElement()
                    .satisfies(problem -> {
                        assertThat(problem.title()).isEqualTo("Queue spare is billed to no group");
                        assertThat(problem.message()).contains("BU1, BU2 could overspend");
                        assertThat(problem.failure()).isFalse();
                    });

            stack.tagQueue("spare", "BU2");
            slurm.run("scontrol update partition=spare AllowAccounts=bu2");
            assertThat(fixes()).isEmpty();
        } finally {
            slurm.run("scontrol update partition=main AllowAccounts=ALL && scontrol delete PartitionName=spare");
        }
    }

    @Test
    void urlsAreSignedForTheHostThatTheDocumentNamesEvenInUsEast1() {
        Map<String, String> environment = synthesized.environment();
        URI endpoint =
                URI.create(environment.get("HPCBUDGET_S3_ENDPOINT").replace(SynthesizedStack.REGION, "us-east-1"));
        String url = new TransferUrls(Region.US_EAST_1, endpoint, environment.get("HPCBUDGET_BUCKET"))
                .toRead("transfer/key")
                .toString();

        assertThat(synthesized.script().replace(SynthesizedStack.REGION, "us-east-1"))
                .contains('"' + url.substring(0, url.indexOf("key?")) + "$url\"");
    }

    private String fixes() {
        return stack.doctor().stream()
                .flatMap(check -> check.problems().stream())
                .map(problem -> problem.message() + problem.fix())
                .collect(joining("\n"));
    }

    private static List<Mail> toAdmin(List<Mail> mail, String subject) {
        return mail.stream()
                .filter(each ->
                        each.to().equals("admin@example.org") && each.subject().startsWith(subject))
                .toList();
    }
}
