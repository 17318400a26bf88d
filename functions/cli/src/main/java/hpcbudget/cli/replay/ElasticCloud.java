package hpcbudget.cli.replay;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.Errand;
import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.HeadNodeState;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.Qos;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.cluster.Target;
import hpcbudget.core.group.Mode;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.resize.ResizeRules;
import hpcbudget.core.resize.ResizeState;
import hpcbudget.core.resize.Resizing;
import hpcbudget.core.value.BadInput;
import hpcbudget.core.value.Text;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A cloud of like machines under the production resize rules, which are asked every five minutes. Machines start at once. */
public final class ElasticCloud {
    /** Something that changed the cluster. Its machines are those of workers, without the head node. */
    public record Step(long second, String event, long machines, long busyWorkers) {}

    private record Running(long end, int number, Map<Integer, Integer> workers) {}

    private static final long LOOK_SECONDS = 300;
    private static final int MAX_MACHINES = 10_000;

    private final ResizeRules rules;
    private final int workersEach;
    private final List<TraceJob> jobs;
    private final SortedMap<Integer, Integer> busy = new TreeMap<>();
    private final Map<Integer, Long> lastBusy = new HashMap<>();
    private final PriorityQueue<Running> running = new PriorityQueue<>(comparingLong(Running::end));
    private final WaitingJobs waiting;
    private final List<Step> steps = new ArrayList<>();
    private long ceiling;
    private long now;

    public ElasticCloud(Trace trace, ResizeRules rules) {
        if (rules.maxWorkers().isEmpty()
                || rules.workersPerMachine().isEmpty()
                || rules.maxUsdPerHour().isPresent()
                || rules.maxWorkers().getAsInt() / rules.workersPerMachine().getAsInt() > MAX_MACHINES) {
            throw new BadInput("--resize needs resize.maxWorkers and resize.workersPerMachine, for up to "
                    + Text.count(MAX_MACHINES, "machine") + ", and no maxUsdPerHour");
        }
        this.rules = rules;
        this.workersEach = rules.workersPerMachine().getAsInt();
        this.jobs = Scenario.shifted(
                trace.byAccount().values().stream().flatMap(List::stream).toList(),
                trace.submissions().getMin());
        this.waiting = new WaitingJobs(jobs.size(), 1);
    }

    /** Runs until the last job that can start has ended, and the last machine has gone. */
    public List<Step> run() {
        for (int submitted = 0; submitted < jobs.size() || !busy.isEmpty(); ) {
            while (!running.isEmpty() && running.element().end() <= now) {
                finish(running.remove());
            }
            if (now % LOOK_SECONDS == 0) {
                look();
            }
            for (; submitted < jobs.size() && jobs.get(submitted).submit() <= now; submitted++) {
                long workers = jobs.get(submitted).cpus();
                waiting.add(submitted, kind -> workers);
            }
            for (int job = waiting.takeOldest(room()); job >= 0; job = waiting.takeOldest(room())) {
                start(job);
            }
            now = LongStream.of(
                            now / LOOK_SECONDS * LOOK_SECONDS + LOOK_SECONDS,
                            running.isEmpty()
                                    ? Long.MAX_VALUE
                                    : running.element().end(),
                            submitted < jobs.size() ? jobs.get(submitted).submit() : Long.MAX_VALUE)
                    .min()
                    .orElseThrow();
        }
        return steps;
    }

    private void look() {
        List<Fleet.Machine> machines = busy.entrySet().stream()
                .map(each -> new Fleet.Machine(
                        new Node(
                                each.getKey().toString(),
                                workersEach,
                                workersEach,
                                0,
                                0,
                                List.of(),
                                rules.partitions()),
                        true,
                        each.getValue(),
                        each.getValue() == 0,
                        Instant.ofEpochSecond(lastBusy.getOrDefault(each.getKey(), now))))
                .toList();
        Fleet fleet = new Fleet(
                rules.partitions().stream().collect(toMap(name -> name, name -> new Fleet.Queue("UP", workersEach))),
                machines,
                List.of(),
                machines.stream().filter(Fleet.Machine::busy).count());
        Snapshot cluster = new Snapshot(
                new SlurmConfig("replay", "", Set.of(), Set.of(), Set.of()),
                Map.of(),
                Map.of(),
                List.of(),
                List.of(),
                List.of(),
                Map.of(),
                fleet,
                Optional.empty(),
                HeadNodeState.UNTOUCHED);
        Instant at = Instant.ofEpochSecond(now);
        Resizing resizing = Resizing.decide(rules.in(Mode.ENFORCE), ResizeState.fresh(at), cluster, Map.of(), at);
        ceiling = requireNonNull(Proposal.winners(resizing.proposals()).get(new Target(Field.QOS_NODES, Qos.CEILING)))
                .value()
                .limit();
        for (Errand errand : resizing.errands()) {
            if (errand instanceof Errand.PowerDown down) {
                busy.remove(Integer.valueOf(down.node()));
                note("a machine is powered down");
            }
        }
    }

    private long[] room() {
        return new long[] {ceiling * workersEach - busyWorkers()};
    }

    /** Free workers on running machines are taken before a machine is added. */
    private void start(int job) {
        Map<Integer, Integer> taken = new HashMap<>();
        long needed = jobs.get(job).cpus();
        for (Iterator<Integer> machines = Stream.concat(
                                List.copyOf(busy.keySet()).stream(), Stream.iterate(0, number -> number + 1))
                        .iterator();
                needed > 0; ) {
            int machine = machines.next();
            int workers = (int) Math.min(needed, workersEach - busy.getOrDefault(machine, 0));
            taken.merge(machine, workers, Integer::sum);
            busy.merge(machine, workers, Integer::sum);
            needed -= workers;
        }
        taken.values().removeIf(workers -> workers == 0);
        running.add(new Running(now + jobs.get(job).runTime(), job + 1, taken));
        note("job " + (job + 1) + " starts");
    }

    private void finish(Running job) {
        job.workers().forEach((machine, workers) -> {
            busy.merge(machine, -workers, Integer::sum);
            lastBusy.put(machine, now);
        });
        note("job " + job.number() + " ends");
    }

    private long busyWorkers() {
        return busy.values().stream().mapToLong(Integer::longValue).sum();
    }

    private void note(String event) {
        steps.add(new Step(now, event, busy.size(), busyWorkers()));
    }
}
