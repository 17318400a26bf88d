package hpcbudget.tests.stack;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.aws.ec2.Ec2Instances;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ProblemKeys;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachinePrice;
import hpcbudget.core.metering.machine.MachineSize;
import hpcbudget.core.metering.machine.MachineTime;
import hpcbudget.core.metering.machine.Market;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.store.Item;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.Ec2StandIn;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.PackagedFunction;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import hpcbudget.tests.lab.SynthesizedStack;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Machines get from EC2 into the record, through the real SDK under the synthesized policy, with a real Slurm to name their nodes. */
class Ec2MeterTest {
    private static final String CONFIGURATION = """
            budgets: budgets.csv
            corePrice: {usdPerWeek: 10}
            costs: {costExplorer: {tag: BusinessUnit}, split: jobs}
            cluster: {transport: ssm, cpusPerCore: 1}
            """;
    private static final String METERED = CONFIGURATION + "machines: {ec2: {}}\n";
    private static final String BUDGETS = "group,weeklyBudget\nbu1,1000\n";
    private static final String ID = "i-0a1b2c3d4e5f60718";
    private static final String BLOCK = "cr-0123456789abcdef0";

    private static SlurmLab slurm;
    private static SynthesizedStack synthesized;
    private DeployedStack stack;
    private Instant now;

    @BeforeAll
    static void startSlurm() {
        slurm = new SlurmLab("""
                NodeName=cpu-st-c5-1 Port=@P10@ CPUs=2 RealMemory=7000 Feature=static,c5.xlarge
                NodeName=cpu-dy-c5-1 Port=@P20@ CPUs=2 RealMemory=7000 Feature=dynamic,c5.xlarge State=CLOUD
                PartitionName=cpu Nodes=ALL Default=YES DefaultTime=10
                """, "");
        slurm.addAccounts("bu1");
        synthesized = new SynthesizedStack("metered", slurm.folder());
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @BeforeEach
    void deploy() {
        slurm.run("rm -f ../log/slurm_resume.log");
        stack = new DeployedStack(synthesized);
        stack.configure(METERED, BUDGETS);
        stack.prices.price("c5.xlarge", "0.1920000000");
        stack.prices.volumePrice("gp3", "0.0880000000");
        stack.tagQueue("cpu", "");
        now = stack.now().truncatedTo(ChronoUnit.SECONDS);
    }

    @AfterEach
    void destroy() {
        stack.close();
    }

    @Test
    void thePackagedFunctionMetersAFiveMinuteMachineFromEventsThatComeWhileACycleHoldsTheLease() {
        Instant start = now.minusSeconds(4000);
        Instant end = start.plusSeconds(300);
        Ec2StandIn.Launched instance = launch(ID, start);
        launch("i-0ffffffffffffffff", start).tag("parallelcluster:cluster-name", "another");
        try (PackagedFunction function = stack.packagedFunction()) {
            StoreSession cycle = stack.store(stack::now).lease(Duration.ofMinutes(15));
            function.invoke(event("running", "i-0ffffffffffffffff", start));
            function.invoke(event("running", ID, start));
            instance.terminate(end);
            function.invoke(event("shutting-down", ID, end));
            function.invoke(event("running", ID, start));
            cycle.close();

            assertThat(function.invoke("{\"source\": \"aws.events\"}")
                            .at("/status/problems")
                            .findValuesAsText("key"))
                    .as(function.log())
                    .noneMatch(Ec2MeterTest::isOfEc2);
        }

        assertThat(machines())
                .containsExactly(new Machine(
                        ID,
                        "lab",
                        "cpu-dy-c5-1",
                        new NodePool("cpu", "c5", "c5.xlarge"),
                        Ec2StandIn.ZONE,
                        Market.ON_DEMAND,
                        new MachineSize(2, 7000, 0),
                        new MachinePrice(List.of(new MachinePrice.Step(0, usd("0.192"))), usd("0.0088")),
                        "",
                        MachineTime.exact(start),
                        MachineTime.exact(end)));
        assertThat(waitingEvents()).isEmpty();
    }

    @Test
    @Tag("slow")
    void aJobWithOneCpuPaysForTheWholeMachineThatEc2Reported() {
        Instant start = now.minusSeconds(30);
        Ec2StandIn.Launched instance = launch(ID, "cpu-st-c5-1", start);
        stack.configure(CONFIGURATION + "machines: {ec2: {}, bootMinutes: 4, idleMinutes: 10}", BUDGETS);
        stack.answer(DeployedStack.event(event("running", ID, start)));
        String job = slurm.runBriefly("-A bu1 -n 1 -w cpu-st-c5-1").get(0);
        instance.terminate(start.plusSeconds(450));
        stack.letTimePass(Duration.ofMinutes(10));
        stack.answer(DeployedStack.event(event("shutting-down", ID, start.plusSeconds(450))));
        stack.letTimePass(Duration.ofHours(1));

        stack.run(stack.now());

        JsonNode cost = JsonHttp.parse(
                stack.commandLine("Reader", "cost " + job + " --json --by " + DateRange.dayOf(stack.now()))
                        .output());
        assertThat(JsonHttp.each(cost.get("machines"))
                        .map(row -> row.get("instance").asText() + " "
                                + row.get("basis").asText()))
                .as(cost.toString())
                .containsOnly(ID + " metered");
        assertThat(cost.get("usd").decimalValue())
                .as("450 s at $0.192 and $0.0088 an hour")
                .isCloseTo(new BigDecimal("0.0251"), within(new BigDecimal("0.005")));
    }

    @Test
    void eachMarketHasItsOwnPriceAndPricesAreAskedForOnce() {
        Instant start = now.minusSeconds(7200);
        stack.instances.spotPrice("c5.xlarge", start.minusSeconds(9000), "0.050000");
        stack.instances.spotPrice("c5.xlarge", start.minusSeconds(600), "0.060000");
        stack.instances.spotPrice("c5.xlarge", start.plusSeconds(3588), "0.080000");
        launch("i-00000001", start).tag("BusinessUnit", "bu1");
        launch("i-00000002", start).spot();
        launch("i-00000003", start).inReservation("cr-0aaaaaaaa");
        launch("i-00000004", start).inCapacityBlock(BLOCK);

        assertThat(stack.doctor("Machines can be metered"))
                .singleElement()
                .satisfies(problem -> assertThat(problem.fix()).contains("id: " + BLOCK));
        assertThat(meterProblems()).containsExactly("meter/price/" + BLOCK);
        assertThat(machines()).extracting(Machine::meterable).containsExactly(true, true, true, false);

        stack.configure(
                CONFIGURATION + "machines: {ec2: {reservations: [{id: " + BLOCK + ", usdPerHour: 0.5}]}}", BUDGETS);
        stack.newActions();
        assertThat(meterProblems()).isEmpty();

        assertThat(stack.newActions())
                .contains("ec2:DescribeSpotPriceHistory")
                .doesNotContain("pricing:GetProducts", "ec2:DescribeVolumes");
        assertThat(machines())
                .extracting(
                        Machine::market,
                        Machine::group,
                        machine -> machine.price()
                                .between(
                                        machine.start().second(),
                                        machine.start().second() + 7200))
                .containsExactly(
                        tuple(Market.ON_DEMAND, "bu1", usd("0.4016")),
                        tuple(Market.SPOT, "", usd("0.1576")),
                        tuple(Market.RESERVATION, "", usd("0.4016")),
                        tuple(Market.CAPACITY_BLOCK, "", usd("1.0176")));
    }

    @Test
    void withNoEventAndNoLogAMachineIsFoundByItsAddressAndEndedAtEc2sTime() {
        Ec2StandIn.Launched instance = stack.instances
                .launch(ID, "cpu", "c5", "c5.xlarge", now.minusSeconds(3000))
                .at(slurm.run("scontrol -o show node cpu-st-c5-1 | grep -oP 'NodeAddr=\\K\\S+'"));
        slurm.run("scontrol update node=cpu-dy-c5-1 NodeAddr=10.9.9.9");
        assertThat(meterProblems()).isEmpty();

        instance.terminate(now.plusSeconds(60));
        stack.letTimePass(Duration.ofMinutes(30));
        assertThat(meterProblems()).isEmpty();

        assertThat(machines())
                .extracting(Machine::node, Machine::meterable, Machine::end)
                .containsExactly(tuple(
                        "cpu-st-c5-1",
                        true,
                        new MachineTime(now.getEpochSecond() + 60, MachineTime.Precision.DESCRIBED)));
    }

    @Test
    void anEventKeepsItsTimeThroughAnOutageOfEc2() {
        launch(ID, now.minusSeconds(600));
        stack.refuse("ec2", "Unsupported", "Not now");
        stack.answer(DeployedStack.event(event("running", ID, now.minusSeconds(600))));
        assertThat(meterProblems()).containsExactly(ProblemKeys.NO_MACHINES);

        stack.restoreEc2();
        assertThat(meterProblems()).isEmpty();

        assertThat(machines())
                .extracting(Machine::meterable, Machine::start)
                .containsExactly(tuple(true, MachineTime.exact(now.minusSeconds(600))));
    }

    @Test
    void moreIdsThanOneFilterHoldsAreDescribed() {
        launch(ID, now.minusSeconds(600));
        List<String> ids = Stream.concat(IntStream.range(0, 450).mapToObj("i-%08x"::formatted), Stream.of(ID))
                .toList();

        assertThat(new Ec2Instances(stack.functionClients(), stack::now).describe(ids))
                .extracting(found -> found.id())
                .containsExactly(ID);
    }

    @Test
    void eventsDoNotPileUpAtASiteThatDoesNotMeter() {
        stack.configure(CONFIGURATION, BUDGETS);
        stack.answer(DeployedStack.event(DeployedStack.eventFile("instance-running.json")));
        assertThat(waitingEvents()).hasSize(1);

        stack.run(stack.now());

        assertThat(waitingEvents()).isEmpty();
    }

    @Test
    void anotherKindOfEventFromEc2IsRefusedAndStartsNoCycle() {
        stack.newActions();

        assertThat(stack.answer(DeployedStack.event("{\"source\": \"aws.ec2\", \"detail\": {}}"))
                        .badInput())
                .contains("State-change");
        assertThat(stack.newActions()).isEmpty();
    }

    @Test
    void theRulePassesOnTheExampleEvents() {
        JsonNode pattern =
                synthesized.properties("AWS::Events::Rule", "Machines").get("EventPattern");

        for (String file : List.of("instance-running.json", "instance-shutting-down.json")) {
            JsonNode event = JsonHttp.parse(DeployedStack.eventFile(file));
            Stream.of("/source", "/detail-type", "/detail/state")
                    .forEach(field -> assertThat(JsonHttp.texts(pattern.at(field)))
                            .contains(event.at(field).asText()));
        }
    }

    @Test
    void theDoctorFailsWhenJobsRunAndEc2ListsNoMachine() {
        slurm.awaitRunning(slurm.submit("-A bu1 -w cpu-st-c5-1"));
        List<Problem> problems = stack.doctor("Machines can be metered");
        slurm.cancelAll();

        assertThat(problems).extracting(Problem::key, Problem::failure).containsExactly(tuple("meter/none", true));
    }

    private Ec2StandIn.Launched launch(String id, Instant running) {
        return launch(id, "cpu-dy-c5-1", running);
    }

    /** ParallelCluster logs the node that it gives an instance to. */
    private Ec2StandIn.Launched launch(String id, String node, Instant running) {
        Path log = slurm.folder().resolve("log/slurm_resume.log");
        Shell.write(
                log,
                (Files.exists(log) ? Shell.read(log) : "")
                        + "2025-03-11 12:31:11,414 - 13114 - [slurm_plugin.instance_manager:_update_slurm_node_addrs] - INFO - Nodes are now configured with instances (x1) "
                        + "[\"('" + node + "', EC2Instance(id='" + id
                        + "', private_ip='10.0.0.1', hostname='ip-10-0-0-1', slurm_node=None))\"]\n");
        return stack.instances.launch(id, "cpu", "c5", "c5.xlarge", running);
    }

    private static String event(String state, String id, Instant time) {
        return DeployedStack.eventFile("instance-" + state + ".json")
                .replace(ID, id)
                .replaceFirst("2025-\\S+Z", time.toString());
    }

    private List<String> meterProblems() {
        return stack.run(stack.now()).problems().stream()
                .map(Problem::key)
                .filter(Ec2MeterTest::isOfEc2)
                .toList();
    }

    private static boolean isOfEc2(String key) {
        return key.equals(ProblemKeys.NO_MACHINES)
                || key.matches("meter/(nodes|spot|volumes|unplaced|rule|price/.*)|price/.*");
    }

    private List<Machine> machines() {
        LocalDate today = DateRange.dayOf(now);
        return Repositories.reading(stack.store(stack::now))
                .machines()
                .on(new DateRange(today.minusDays(1), today.plusDays(1)))
                .stream()
                .sorted(comparing(Machine::instance))
                .toList();
    }

    private List<Item> waitingEvents() {
        return stack.table().range("instance-events", " ", "~");
    }

    private static Money usd(String amount) {
        return Money.of(new BigDecimal(amount));
    }
}
