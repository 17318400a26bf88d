package hpcbudget.core.metering.instance;

import static java.util.Comparator.comparingLong;
import static java.util.Comparator.naturalOrder;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachineRepository;
import hpcbudget.core.metering.machine.MachineTime;
import hpcbudget.core.metering.machine.Market;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.PriceCache;
import hpcbudget.core.metering.rate.RateCard;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeSet;
import java.util.function.BinaryOperator;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Brings the record of machines up to date, once in each cycle. Events give exact times, but can be lost. EC2 describes
 * an instance for up to an hour after its end. The head node names its node, and has rough times for one that both missed.
 */
public final class InstanceCollector {
    /** How long EC2 may take to list a new instance, and the head node to give it a node. */
    private static final Duration SETTLING = Duration.ofMinutes(5);

    /** Each reading goes back this far before the last, for machines that were still starting then. */
    private static final Duration OVERLAP = Duration.ofHours(1);

    /** The bill has settled anything older. */
    private static final Duration FURTHEST_BACK = Duration.ofDays(14);

    /** How long an event waits for anything to show that its instance was the cluster's. */
    private static final Duration UNCLAIMED = Duration.ofHours(3);

    private final InstancePorts ports;
    private final InstanceRepository store;
    private final MachineRepository machines;
    private final PriceCache prices;
    private final Instant now;
    private final List<Problem> problems = new ArrayList<>();

    /** EC2 answers for the present, so the time is the real one, whatever time the cycle is for. */
    public InstanceCollector(
            InstancePorts ports, InstanceRepository store, MachineRepository machines, PriceCache prices, Instant now) {
        this.ports = ports;
        this.store = store;
        this.machines = machines;
        this.prices = prices;
        this.now = now;
    }

    /**
     * Events are removed only after the machines are written, so a crash at any point loses nothing.
     *
     * @return what keeps a machine from being metered
     * @throws UnavailableException if EC2 does not list instances
     */
    public List<Problem> collect(Optional<ClusterSnapshot> cluster, RateCard rates) {
        Instant since = lastRead().minus(OVERLAP);
        SortedMap<String, Instance> events = store.events();
        Map<String, Machine> everyClusters =
                machines.on(new DateRange(DateRange.dayOf(since.minus(UNCLAIMED)), DateRange.dayOf(now))).stream()
                        .collect(toMap(Machine::instance, machine -> machine, Machine::merge));
        Map<String, Machine> recorded = withoutOtherClusters(everyClusters, cluster);
        Map<String, Instance> described = describeAll(recorded.values(), events.values());
        Optional<ClusterNodes> nodes = cluster.flatMap(
                seen -> readHeadNode(seen, toCoverVanished(since, recorded.values(), described, events.values())));
        List<String> onlyInSlurm = nodes.stream()
                .flatMap(known -> known.startedSince(since))
                .filter(id -> !recorded.containsKey(id))
                .toList();
        describe(onlyInSlurm.stream(), described);

        Map<String, List<Instance>> reports = Stream.concat(events.values().stream(), described.values().stream())
                .collect(groupingBy(Instance::id));
        Set<String> ours = claimed(reports, recorded, nodes);
        recorded.values().stream()
                .filter(machine -> unfinished(machine, since))
                .map(Machine::instance)
                .forEach(ours::add);
        ours.addAll(onlyInSlurm);
        described.values().stream()
                .filter(ports.rules()::isLoginNode)
                .map(Instance::id)
                .forEach(ours::remove);
        List<Machine> found = ours.stream()
                .flatMap(id -> assemble(
                        recorded.getOrDefault(id, Machine.timed(id, MachineTime.UNKNOWN, MachineTime.UNKNOWN)),
                        reports.getOrDefault(id, List.of()),
                        Optional.ofNullable(described.get(id)),
                        nodes)
                        .stream())
                .toList();
        priceAndSave(found, recorded.values(), reports, rates);

        removeEvents(
                events,
                event -> ours.contains(event.id())
                        || (nodes.isPresent() && !everyClusters.containsKey(event.id()) && unclaimed(event)));
        if (nodes.isPresent()) {
            store.saveReadAt(ports.rules().cluster().id(), now);
            withoutNode(found).ifPresent(problems::add);
        }
        return problems;
    }

    private void removeEvents(Map<String, Instance> events, Predicate<Instance> done) {
        store.remove(events.entrySet().stream()
                .filter(event -> done.test(event.getValue()))
                .map(Map.Entry::getKey)
                .toList());
    }

    private static Map<String, Machine> withoutOtherClusters(
            Map<String, Machine> machines, Optional<ClusterSnapshot> cluster) {
        Map<String, Machine> own = new HashMap<>(machines);
        cluster.map(seen -> seen.config().cluster().name())
                .ifPresent(name -> own.values()
                        .removeIf(machine -> !machine.cluster().isEmpty()
                                && !machine.cluster().equals(name)));
        return own;
    }

    /** By id, the instances with the cluster's tags, those on record as running, and those of which there is only an event. */
    private Map<String, Instance> describeAll(Collection<Machine> recorded, Collection<Instance> events) {
        Map<String, Instance> described = new HashMap<>();
        ports.ec2().tagged(ports.rules().tags()).forEach(instance -> described.put(instance.id(), instance));
        describe(
                Stream.concat(
                        recorded.stream().filter(Machine::running).map(Machine::instance),
                        events.stream().filter(event -> !event.described()).map(Instance::id)),
                described);
        return described;
    }

    private void priceAndSave(
            List<Machine> found, Collection<Machine> recorded, Map<String, List<Instance>> reports, RateCard rates) {
        MachinePricer pricer = new MachinePricer(
                ports,
                prices,
                machine -> rates.find(DateRange.dayOf(now), machine.pool().queue(), machine.node())
                        .map(NodeType::usdPerHour),
                reports);
        machines.merge(pricer.price(likeTheirPools(found, recorded), recorded), now);
        problems.addAll(pricer.problems());
    }

    private Instant lastRead() {
        return store.readAt(ports.rules().cluster().id())
                .filter(now::isAfter)
                .map(last -> Collections.max(List.of(last, now.minus(FURTHEST_BACK))))
                .orElse(now);
    }

    /** Of the instances that EC2 has reported, those that the record, their tags or the head node show to be the cluster's. */
    private Set<String> claimed(
            Map<String, List<Instance>> reports, Map<String, Machine> recorded, Optional<ClusterNodes> nodes) {
        Map<String, String> tags = ports.rules().tags();
        return reports.values().stream()
                .flatMap(List::stream)
                .filter(instance -> recorded.containsKey(instance.id())
                        || instance.carries(tags)
                        || nodes.filter(known -> known.knows(instance.id())).isPresent())
                .map(Instance::id)
                .collect(toCollection(TreeSet::new));
    }

    private static boolean unfinished(Machine machine, Instant since) {
        return machine.running()
                || ((machine.node().isEmpty() || !machine.meterable())
                        && machine.end().second() >= since.getEpochSecond());
    }

    private Optional<ClusterNodes> readHeadNode(ClusterSnapshot cluster, Instant since) {
        try {
            return Optional.of(new ClusterNodes(
                    cluster, ports.rules().platform(), ports.headNode().instancesSince(since)));
        } catch (UnavailableException failure) {
            problems.add(Problem.warning(
                    "meter/nodes",
                    "The nodes' instances could not be read",
                    failure.reason() + " New machines are recorded, and are metered once their nodes are known."));
            return Optional.empty();
        }
    }

    /** An instance that the tags do not find is asked for by its id, since it may only have lost them. */
    private void describe(Stream<String> ids, Map<String, Instance> described) {
        ports.ec2()
                .describe(ids.filter(id -> !described.containsKey(id)).toList())
                .forEach(instance -> described.put(instance.id(), instance));
    }

    /** Only Slurm can say when a machine ended that is gone with no event, and it finds its records by their start. */
    private static Instant toCoverVanished(
            Instant since, Collection<Machine> recorded, Map<String, Instance> described, Collection<Instance> events) {
        Set<String> ended = events.stream()
                .filter(event -> event.end().known())
                .map(Instance::id)
                .collect(toSet());
        return recorded.stream()
                .filter(machine -> machine.running() && machine.start().known())
                .filter(machine -> !described.containsKey(machine.instance()) && !ended.contains(machine.instance()))
                .map(machine -> Instant.ofEpochSecond(machine.start().second()).minus(OVERLAP))
                .reduce(since, BinaryOperator.minBy(naturalOrder()));
    }

    /** Nothing for an instance that only Slurm knows, while EC2 may yet come to describe it. */
    private Optional<Machine> assemble(
            Machine known, List<Instance> reports, Optional<Instance> present, Optional<ClusterNodes> nodes) {
        Optional<Instance> alive = present.filter(Instance::alive);
        // An instance can outlive its node, so Slurm's times count only for one that EC2 does not show alive.
        Stream<Machine> slurmTimes =
                nodes.isPresent() && alive.isEmpty() ? nodes.get().times(known.instance()) : Stream.empty();
        Machine machine = Stream.concat(reports.stream().map(ports.rules()::machine), slurmTimes)
                .reduce(known, Machine::merge);
        if (machine.running() && alive.isEmpty()) {
            if (before(machine.start(), SETTLING)) {
                machine =
                        machine.merge(Machine.timed(known.instance(), MachineTime.UNKNOWN, MachineTime.inferred(now)));
            } else if (machine.market() == Market.UNKNOWN && reports.isEmpty()) {
                return Optional.empty();
            }
        }
        return Optional.of(nodes.isPresent() ? nodes.get().place(machine, alive.map(Instance::address)) : machine);
    }

    /** A machine that ended before EC2 described it is taken to have been bought and tagged as the latest of its kind was. */
    private static List<Machine> likeTheirPools(List<Machine> found, Collection<Machine> recorded) {
        Map<NodePool, Machine> latest = Stream.concat(recorded.stream(), found.stream())
                .filter(machine -> machine.market() != Market.UNKNOWN)
                .collect(toMap(
                        Machine::pool,
                        machine -> machine,
                        BinaryOperator.maxBy(
                                comparingLong(machine -> machine.start().second()))));
        return found.stream()
                .map(machine -> {
                    Machine like = latest.get(machine.pool());
                    if (like == null || machine.market() != Market.UNKNOWN || machine.running()) {
                        return machine;
                    }
                    return new Machine(
                            machine.instance(),
                            machine.cluster(),
                            machine.node(),
                            machine.pool(),
                            like.zone(),
                            like.market(),
                            machine.size(),
                            like.market() == Market.SPOT ? machine.price() : like.price(),
                            like.group(),
                            machine.start(),
                            machine.end());
                })
                .toList();
    }

    private boolean unclaimed(Instance event) {
        return event.tags().isEmpty() && before(event.end().known() ? event.end() : event.start(), UNCLAIMED);
    }

    private boolean before(MachineTime time, Duration ago) {
        return time.second() < now.minus(ago).getEpochSecond();
    }

    /** A machine that is launched and given up at once never gets a node, and is not worth a warning. */
    private Optional<Problem> withoutNode(List<Machine> found) {
        List<String> unplaced = found.stream()
                .filter(machine -> machine.node().isEmpty() && machine.start().known())
                .filter(machine -> (machine.running()
                                        ? now.getEpochSecond()
                                        : machine.end().second())
                                - machine.start().second()
                        >= SETTLING.toSeconds())
                .map(Machine::instance)
                .toList();
        if (unplaced.isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(
                Problem.warning(
                        "meter/unplaced",
                        "Some machines match no node",
                        "The head node does not say which node " + unplaced.get(0)
                                + (unplaced.size() > 1 ? " and " + (unplaced.size() - 1) + " more" : "")
                                + " served, so no job is metered there. Check that they belong to the cluster, and that slurm_resume.log lies beside the resume events."));
    }
}
