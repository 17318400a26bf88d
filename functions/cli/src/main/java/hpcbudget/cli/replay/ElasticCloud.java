package hpcbudget.cli.replay;

import static java.util.Comparator.comparingLong;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.cluster.Qos;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.policy.resize.ResizeDecision;
import hpcbudget.core.policy.resize.ResizeRules;
import hpcbudget.core.policy.resize.ResizeState;
import hpcbudget.core.report.finance.Waits;
import hpcbudget.formats.api.ReplayJson;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/** A cloud of like machines under the production resize rules, which are asked every five minutes. Machines start at once. */
public final class ElasticCloud {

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
    private final List<ReplayJson.Step> steps = new ArrayList<>();
    private final LongStream.Builder waits = LongStream.builder();
    private long machineSeconds;
    private long idleSeconds;
    private long ceiling;
    private long now;

    public ElasticCloud(Trace trace, ResizeRules rules) {
        if (rules.maxWorkers().orElseThrow() / rules.workersPerMachine().orElseThrow() > MAX_MACHINES) {
            throw new BadInputException(
                    "a replay takes up to " + Text.count(MAX_MACHINES, "machine") + "; lower the ceiling");
        }
        this.rules = rules;
        this.workersEach = rules.workersPerMachine().getAsInt();
        this.jobs = Scenario.shifted(
                trace.byAccount().values().stream().flatMap(List::stream).toList(),
                trace.submissions().getMin());
        this.waiting = new WaitingJobs(jobs.size(), 1);
    }

    /** Runs until the last job that can start has ended, and the last machine has gone. The price is a worker's, for a week. */
    public ReplayJson.Ceiling run(Money workerWeek) {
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
            long next = LongStream.of(
                            now / LOOK_SECONDS * LOOK_SECONDS + LOOK_SECONDS,
                            running.isEmpty()
                                    ? Long.MAX_VALUE
                                    : running.element().end(),
                            submitted < jobs.size() ? jobs.get(submitted).submit() : Long.MAX_VALUE)
                    .min()
                    .orElseThrow();
            machineSeconds += busy.size() * (next - now);
            idleSeconds += Collections.frequency(busy.values(), 0) * (next - now);
            now = next;
        }
        return new ReplayJson.Ceiling(
                steps.stream().mapToLong(ReplayJson.Step::machines).max().orElse(0),
                hours(machineSeconds),
                hours(idleSeconds),
                workerWeek
                        .times(workersEach)
                        .scaled(idleSeconds, Duration.ofDays(7).toSeconds()),
                Waits.of(waits.build())
                        .map(hours -> new ReplayJson.WaitHours(hours.p50Hours(), hours.p90Hours()))
                        .orElse(null),
                jobs.stream().filter(job -> job.cpus() > ceiling * workersEach).count(),
                steps);
    }

    private static BigDecimal hours(long seconds) {
        return BigDecimal.valueOf(seconds).divide(BigDecimal.valueOf(3600), 2, RoundingMode.HALF_UP);
    }

    private void look() {
        List<Fleet.NodeState> machines = busy.entrySet().stream()
                .map(each -> new Fleet.NodeState(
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
                machines.stream().filter(Fleet.NodeState::busy).count());
        ClusterSnapshot cluster = ReplayCluster.of(
                new SlurmConfig(
                        new ClusterId("replay"), new ParallelCluster(), "", Set.of(), Set.of(), Set.of(), Set.of()),
                Map.of(),
                List.of(),
                fleet);
        Instant at = Instant.ofEpochSecond(now);
        ResizeDecision resizing = ResizeDecision.decide(rules, ResizeState.fresh(at), cluster, Map.of(), at);
        ceiling = requireNonNull(
                        Proposal.winners(resizing.proposals()).get(new SlurmTarget(SlurmField.QOS_NODES, Qos.CEILING)))
                .value()
                .limit();
        for (HeadNodeAction action : resizing.actions()) {
            if (action instanceof HeadNodeAction.PowerDown down) {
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
        waits.add(now - jobs.get(job).submit());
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
        steps.add(new ReplayJson.Step(now, event, busy.size(), busyWorkers()));
    }
}
