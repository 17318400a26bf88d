package hpcbudget.tests.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import hpcbudget.cli.embedded.DumpFile;
import hpcbudget.core.app.ClusterPorts;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.cycle.Cycle;
import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.bill.UnallocatedCost;
import hpcbudget.core.metering.history.JobCosts;
import hpcbudget.core.metering.job.JobSource;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachineRepository;
import hpcbudget.core.metering.meter.MeterDay;
import hpcbudget.core.metering.meter.MeterLine;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.report.FileExports;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The production cycle over a {@link MeteredWorld} for each seed from {@code -Dseeds=FIRST-LAST}. */
@Tag("simulation")
class MeterSimulationTest {
    private static final int SETTLED = (MeteredWorld.DAYS + 4) * MeteredWorld.DAY;
    private static final DateRange DAYS =
            new DateRange(MeteredWorld.FIRST_DAY, MeteredWorld.FIRST_DAY.plusDays(MeteredWorld.DAYS - 1));

    @TempDir
    private Path folder;

    static LongStream seeds() {
        String[] seeds = System.getProperty("seeds", "0-49").split("-", 2);
        return LongStream.rangeClosed(Long.parseLong(seeds[0]), Long.parseLong(seeds[seeds.length - 1]));
    }

    @ParameterizedTest(name = "-Dseeds={0}")
    @MethodSource("seeds")
    void groupsIdleTimeAndOverheadAddUpToTheBillOnEverySettledDay(long seed) {
        MeteredSite site = new MeteredSite(seed);
        site.cycle(SETTLED, -1, false);

        site.checkAgainstTheModel();
    }

    @ParameterizedTest(name = "-Dseeds={0}")
    @MethodSource("seeds")
    void crashesMissedCyclesAndLateReportsLeaveTheSameCosts(long seed) {
        MeteredSite site = new MeteredSite(seed);
        Random random = new Random(seed);
        int crashes = 0;
        for (int minute = 0;
                minute < SETTLED;
                minute += 20 + random.nextInt(random.nextInt(12) == 0 ? 3 * MeteredWorld.DAY : 400)) {
            try {
                site.cycle(minute, random.nextInt(3) == 0 ? random.nextInt(40) : -1, random.nextInt(8) == 0);
                site.checkSettledDays();
            } catch (FailingStore.Crash crash) {
                crashes++;
            }
        }
        site.cycle(SETTLED + 20, -1, false);

        assertThat(crashes).isPositive();
        site.checkAgainstTheModel();
    }

    private final class MeteredSite {
        private final Random random;
        private final MeteredWorld world;
        private final FailingStore store = new FailingStore();
        private final Configuration configuration;
        private int now;
        private int reportsTakenThrough = -1;

        MeteredSite(long seed) {
            random = new Random(seed * 7919);
            world = new MeteredWorld(random);
            configuration = Configuration.read(
                    new InputFile("hpcbudget.yaml", world.yaml().getBytes(UTF_8)),
                    name -> new InputFile(name, "group,weeklyBudget\ngeo,100\nbio,100\nchem,100\n".getBytes(UTF_8)),
                    Configuration.RunLocation.THIS_MACHINE);
        }

        /** With a moment of -1 it does not crash. */
        void cycle(int minute, int crashAt, boolean withoutEc2) {
            now = minute;

            Instant at = MeteredWorld.at(minute);
            Shell.write(folder.resolve("jobs.txt"), world.dump(minute));
            JobSource jobs = new DumpFile(
                    folder.resolve("jobs.txt"),
                    configuration.adapters().clusters().get(0).dump().orElseThrow(),
                    configuration.settings().pricing().rates());
            Ports ports = new Ports(
                    Optional.of(new MeteredBill(this::bill)),
                    null,
                    List.of(new ClusterPorts(
                            Settings.Cluster.UNNAMED,
                            Optional.empty(),
                            Optional.of(jobs),
                            Optional.empty(),
                            Optional.empty())),
                    Optional.empty(),
                    null,
                    new FileExports(store.files()),
                    () -> at,
                    Runnable::run);
            try (StoreSession session = (crashAt < 0 ? store.open(() -> at) : store.crashingAt(crashAt, () -> at))
                    .lease(Duration.ofMinutes(15))) {
                new MachineRepository(session).merge(withoutEc2 ? List.of() : reports(), at);
                new Cycle(configuration.settings(), ports)
                        .run(session, new Trigger(at, Trigger.Scope.ALL, at.plusSeconds(840), List.of()));
            }
            reportsTakenThrough = withoutEc2 ? reportsTakenThrough : minute;
        }

        /** Those that no cycle has taken, and some that one has, in any order. */
        private List<Machine> reports() {
            List<Machine> reports = world.reports(now)
                    .filter(report -> report.getKey() > reportsTakenThrough || random.nextInt(20) == 0)
                    .map(Map.Entry::getValue)
                    .collect(toCollection(ArrayList::new));
            Collections.shuffle(reports, random);
            return reports;
        }

        void checkSettledDays() {
            Spend spend = records().history().read(attribution(), DAYS).spend();
            for (LocalDate day : new DateRange(
                            DAYS.first(),
                            records()
                                    .bill(attribution().rules())
                                    .settledThrough()
                                    .orElseThrow())
                    .within(DAYS)
                    .days()) {
                DateRange one = new DateRange(day, day);
                List<Money> parts = Stream.concat(
                                MeteredWorld.GROUPS.stream().map(group -> spend.of(new GroupName(group), day)),
                                spend.unallocated(one).stream().map(UnallocatedCost.Amount::cost))
                        .toList();
                assertThat(parts).as("the parts of %s", day).allMatch(part -> part.micros() % 10_000 == 0);
                assertThat(Money.sum(parts.stream()))
                        .as("the total of %s", day)
                        .isEqualTo(Money.sum(bill(one).stream().map(CostLine::amount)));
            }
        }

        void checkAgainstTheModel() {
            checkSettledDays();
            JobCosts costs = records().costs(attribution()).jobs(account -> Optional.empty());
            Map<String, Double> expected = world.jobCosts();
            records()
                    .jobs()
                    .visit(
                            DAYS,
                            job -> assertThat(Money.sum(costs.parts(job, DateRange.ALWAYS).stream()
                                                    .map(JobCosts.Part::metered))
                                            .dollars()
                                            .doubleValue())
                                    .as("job %s", job.attempt().id())
                                    .isCloseTo(expected.remove(job.attempt().id()), within(0.001)));
            assertThat(expected).as("jobs that are not on record").isEmpty();

            Collection<MeterDay> days = records()
                    .meter()
                    .days(new DateRange(DAYS.first(), DateRange.dayOf(MeteredWorld.at(now))))
                    .values();
            assertThat(Money.sum(days.stream().map(day -> MeterLine.cost(day.lines())))
                            .dollars()
                            .doubleValue())
                    .as("all machines")
                    .isCloseTo(world.machineCost(), within(0.001));
            assertThat(Money.sum(days.stream()
                                    .flatMap(day -> day.waste().stream())
                                    .map(line -> line.waste().total()))
                            .dollars()
                            .doubleValue())
                    .as("use and waste")
                    .isCloseTo(world.machineCost(), within(0.01));
        }

        /** Half of a day's lines come when it ends, and the rest a day later. */
        private List<CostLine> bill(DateRange days) {
            LocalDate today = DateRange.dayOf(MeteredWorld.at(now));
            return world.bill.stream()
                    .filter(line -> days.contains(line.day())
                            && line.day().plusDays(line.machineSeconds() % 2).isBefore(today))
                    .toList();
        }

        private Repositories records() {
            return Repositories.reading(store.open(() -> MeteredWorld.at(now)));
        }

        private Attribution attribution() {
            return configuration.settings().attribution(DAYS.last());
        }
    }
}
