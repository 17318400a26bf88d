package hpcbudget.core.metering.instance;

import static java.util.Comparator.comparing;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.tuple;

import hpcbudget.core.cluster.ClusterAddress;
import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.HeadNodeState;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.NodeInstance;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.TimeRules;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.LeaseHeldException;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachinePrice;
import hpcbudget.core.metering.machine.MachineRepository;
import hpcbudget.core.metering.machine.MachineSize;
import hpcbudget.core.metering.machine.MachineTime;
import hpcbudget.core.metering.machine.Market;
import hpcbudget.core.metering.rate.ChargingRules;
import hpcbudget.core.metering.rate.CorePrice;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.PriceCache;
import hpcbudget.core.metering.rate.PriceRepository;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.EmptyStore;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.Store;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class InstanceCollectorTest {
    private static final Instant START = Instant.parse("2025-03-11T23:57:00Z");
    private static final Instant END = START.plusSeconds(300);
    private static final String NODE = "cpu-dy-c5-1";
    private static final InstanceRules RULES =
            new InstanceRules(ClusterAddress.parallelCluster("lab"), Optional.of("Group"), Map.of());
    private static final ClusterSnapshot CLUSTER = new ClusterSnapshot(
            new SlurmConfig(new ClusterId("lab"), new ParallelCluster(), "", Set.of(), Set.of(), Set.of(), Set.of()),
            Map.of(),
            Map.of(),
            List.of(),
            List.of(new Node(NODE, 4, 4, 8000, 0, List.of(), List.of("cpu"))),
            List.of(),
            Map.of(),
            Fleet.NONE,
            Optional.empty(),
            HeadNodeState.UNTOUCHED,
            TimeRules.PLAIN,
            ClusterSnapshot.Reading.NONE);

    /** A store whose cycles die once they have made some number of commits. */
    private static final class FailingStore implements Store, StoreSession {
        private final StoreSession records = new DryRunSession(new EmptyStore());
        private int commitsLeft = Integer.MAX_VALUE;

        @Override
        public <T> Optional<T> get(RecordType<T> collection, String key) {
            return records.get(collection, key);
        }

        @Override
        public <T> SortedMap<String, T> range(RecordType<T> collection, String firstKey, String lastKey) {
            return records.range(collection, firstKey, lastKey);
        }

        @Override
        public void commit(List<Write> writes) {
            if (commitsLeft-- <= 0) {
                throw new LeaseHeldException("The cycle died.");
            }
            records.commit(writes);
        }

        @Override
        public boolean insert(Write write) {
            boolean free = get(write.collection(), write.key()).isEmpty();
            if (free) {
                records.commit(List.of(write));
            }
            return free;
        }

        @Override
        public StoreSession lease(Duration duration) {
            return this;
        }

        @Override
        public void close() {}
    }

    private final InMemoryEc2 ec2 = new InMemoryEc2();
    private final FailingStore store = new FailingStore();
    private final InstanceEvents events =
            new InstanceEvents(List.of(RULES), ec2, event -> InstanceRepository.add(store, event));
    private final List<NodeInstance> served =
            new ArrayList<>(List.of(new NodeInstance(NODE, "i-1", "", "", Optional.empty(), Optional.empty())));

    private RateCard rates = RateCard.none();

    static IntStream seeds() {
        return IntStream.range(0, 100);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void eventsMayComeTwiceLateAndInAnyOrderAmongCyclesThatDie(int seed) {
        Random random = new Random(seed);
        ec2.listed.put(
                "i-1",
                instance("i-1", Market.ON_DEMAND)
                        .withTimes(described(START.minusSeconds(12)), described(END.plusSeconds(1))));
        List<Runnable> steps = new ArrayList<>();
        for (int copy = 0; copy < 2; copy++) {
            steps.add(() -> events.take("i-1", "pending", START.minusSeconds(12)));
            steps.add(() -> events.take("i-1", "running", START));
            steps.add(() -> events.take("i-1", "shutting-down", END));
            steps.add(() -> events.take("i-1", "terminated", END.plusSeconds(50)));
            steps.add(() -> cycleThatDiesAfter(random.nextInt(6)));
        }
        Collections.shuffle(steps, random);
        steps.add(1 + random.nextInt(steps.size()), () -> {
            events.take("i-1", "terminated", END.plusSeconds(50));
            ec2.listed.clear();
        });

        steps.forEach(Runnable::run);
        cycle(END.plusSeconds(4000));

        assertThat(machines())
                .extracting(Machine::start, Machine::end, Machine::node, Machine::meterable)
                .containsExactly(tuple(MachineTime.exact(START), MachineTime.exact(END), NODE, true));
        assertThat(new InstanceRepository(store).events()).isEmpty();
    }

    @Test
    void aMachineThatEc2DoesNotListYetIsNeitherEndedNorPricedAsOnDemand() {
        served.add(new NodeInstance(NODE, "i-1", "c5.xlarge", "", Optional.of(START), Optional.empty()));
        events.take("i-1", "running", START);
        cycle(START.plusSeconds(3));
        assertThat(machines()).extracting(Machine::running, Machine::meterable).containsExactly(tuple(true, false));

        ec2.listed.put("i-1", instance("i-1", Market.SPOT));
        cycle(START.plusSeconds(3600));

        assertThat(machines())
                .extracting(Machine::running, machine -> machine.price().latest())
                .containsExactly(tuple(true, Optional.of(new Money(310_000))));
    }

    @Test
    void aMachineThatVanishedEndsWhenSlurmSaysOrElseWhenItIsMissed() {
        Stream.of("i-1", "i-2").forEach(id -> ec2.listed.put(id, instance(id, Market.ON_DEMAND)));
        cycle(START.plusSeconds(60));
        ec2.listed.clear();
        served.add(new NodeInstance(NODE, "i-1", "", "", Optional.of(START), Optional.of(END)));

        cycle(START.plusSeconds(7200));

        assertThat(machines())
                .extracting(Machine::end)
                .containsExactly(MachineTime.inferred(END), MachineTime.inferred(START.plusSeconds(7200)));
    }

    @Test
    void slurmIsAskedAsFarBackAsTheStartOfAMachineThatVanished() {
        ec2.listed.put("i-1", instance("i-1", Market.ON_DEMAND));
        Instant lastSeen = START.plus(Duration.ofDays(3));
        cycle(lastSeen);
        ec2.listed.clear();
        served.add(new NodeInstance(
                NODE, "i-1", "", "", Optional.of(START.minusSeconds(30)), Optional.of(lastSeen.plusSeconds(600))));

        cycle(lastSeen.plus(Duration.ofDays(1)));

        assertThat(machines())
                .extracting(Machine::end)
                .containsExactly(MachineTime.inferred(lastSeen.plusSeconds(600)));
    }

    @Test
    void anInstanceThatOutlivesItsNodeAndItsTagsIsStillPaidFor() {
        ec2.listed.put("i-1", instance("i-1", Market.ON_DEMAND));
        cycle(START.plusSeconds(60));
        ec2.listed.put(
                "i-1",
                new Instance(
                        "i-1",
                        "c5.xlarge",
                        "a",
                        "",
                        Market.ON_DEMAND,
                        "",
                        Map.of(),
                        Instance.Volume.UNKNOWN,
                        described(START),
                        MachineTime.UNKNOWN));
        served.add(new NodeInstance(NODE, "i-1", "", "", Optional.of(START), Optional.of(END)));

        cycle(START.plusSeconds(3600));

        assertThat(machines()).extracting(Machine::running).containsExactly(true);
    }

    @Test
    void aMachineThatOnlySlurmSawIsBoughtAndTaggedLikeItsKind() {
        ec2.listed.put("i-1", instance("i-1", Market.SPOT));
        served.add(new NodeInstance(NODE, "i-2", "c5.xlarge", "", Optional.of(START), Optional.of(END)));

        cycle(END.plusSeconds(60));

        assertThat(machines().get(1))
                .extracting(
                        Machine::market,
                        Machine::group,
                        machine -> machine.price().latest())
                .containsExactly(Market.SPOT, "physics", Optional.of(new Money(310_000)));
    }

    @Test
    void aMachineSeenWhileTheHeadNodeIsAwayGetsItsNodeLater() {
        cycle(START.minusSeconds(600));
        ec2.listed.put("i-1", instance("i-1", Market.ON_DEMAND).withTimes(described(START), described(END)));
        collector(END.plusSeconds(60)).collect(Optional.empty(), rates);
        ec2.listed.clear();

        cycle(END.plus(Duration.ofDays(2)));

        assertThat(machines())
                .extracting(Machine::node, Machine::size)
                .containsExactly(tuple(NODE, new MachineSize(4, 8000, 0)));
    }

    @Test
    void aGroupsOwnMachineIsMeteredWithoutANodeAndThatIsReported() {
        ec2.listed.put("i-2", instance("i-2", Market.ON_DEMAND));

        assertThat(cycle(START.plusSeconds(60))).isEmpty();
        assertThat(cycle(START.plusSeconds(3600)))
                .singleElement()
                .satisfies(problem -> assertThat(problem.message()).contains("i-2"));
        assertThat(machines()).extracting(Machine::meterable).containsExactly(true);
    }

    @Test
    void anEventThatNothingClaimsWaitsAndIsThenDropped() {
        events.take("i-9", "running", START);

        cycle(END);
        assertThat(new InstanceRepository(store).events()).hasSize(1);
        cycle(END.plus(Duration.ofHours(4)));

        assertThat(new InstanceRepository(store).events()).isEmpty();
        assertThat(machines()).isEmpty();
    }

    @Test
    void aPriceInTheRatesIsNotLookedUp() {
        rates = new RateCard(RowVersions.fixed(List.of(new NodeType(
                "c5",
                List.of("cpu"),
                List.of(),
                4,
                0,
                0,
                ServiceUnits.of(4),
                false,
                ChargingRules.PLAIN,
                null,
                new Money(700_000)))));
        ec2.listed.put("i-1", instance("i-1", Market.CAPACITY_BLOCK));

        assertThat(cycle(END)).isEmpty();
        assertThat(machines())
                .extracting(machine -> machine.price().latest())
                .containsExactly(Optional.of(new Money(710_000)));
    }

    @Test
    void anotherClustersMachineAndItsEventsAreLeftToThatCluster() {
        Machine other = new Machine(
                "i-7",
                "other",
                NODE,
                NodePool.UNKNOWN,
                "",
                Market.ON_DEMAND,
                MachineSize.UNKNOWN,
                MachinePrice.UNKNOWN,
                "",
                described(START),
                MachineTime.UNKNOWN);
        new MachineRepository(store).merge(List.of(other), START);
        events.take("i-7", "shutting-down", END);

        cycle(END.plus(Duration.ofHours(9)));

        assertThat(machines()).containsExactly(other);
        assertThat(new InstanceRepository(store).events()).hasSize(1);
    }

    private void cycleThatDiesAfter(int commits) {
        store.commitsLeft = commits;
        Throwable death = catchThrowable(() -> cycle(END.plusSeconds(100)));
        assertThat(death == null || death instanceof LeaseHeldException).isTrue();
        store.commitsLeft = Integer.MAX_VALUE;
    }

    private List<Problem> cycle(Instant now) {
        return collector(now).collect(Optional.of(CLUSTER), rates);
    }

    /** Like Slurm, the head node has times only for what started within the window that it is asked for. */
    private InstanceCollector collector(Instant now) {
        NodeInstance.Source headNode = from -> served.stream()
                .filter(each -> each.start().filter(from::isAfter).isEmpty())
                .toList();
        return new InstanceCollector(
                new InstancePorts(RULES, ec2, headNode),
                new InstanceRepository(store),
                new MachineRepository(store),
                new PriceCache(new PriceRepository(store), ec2, new CorePrice(null, null, null), DateRange.dayOf(now)),
                now);
    }

    private List<Machine> machines() {
        return new MachineRepository(store)
                .on(new DateRange(DateRange.dayOf(START), DateRange.dayOf(START).plusDays(9))).stream()
                        .sorted(comparing(Machine::instance))
                        .toList();
    }

    private static Instance instance(String id, Market market) {
        Map<String, String> tags = new HashMap<>(RULES.tags());
        tags.putAll(Map.of(ParallelCluster.QUEUE_TAG, "cpu", ParallelCluster.RESOURCE_TAG, "c5", "Group", "physics"));
        return new Instance(
                id,
                "c5.xlarge",
                "a",
                "10.0.0.1",
                market,
                "",
                tags,
                Instance.Volume.withId("vol-" + id),
                described(START),
                MachineTime.UNKNOWN);
    }

    private static MachineTime described(Instant time) {
        return new MachineTime(time.getEpochSecond(), MachineTime.Precision.DESCRIBED);
    }
}
