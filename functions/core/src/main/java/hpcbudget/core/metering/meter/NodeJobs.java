package hpcbudget.core.metering.meter;

import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachineClusters;
import hpcbudget.core.metering.rate.Hostlist;
import hpcbudget.core.metering.rate.JobAttempt;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The jobs that ran between two times, by node. Of earlier jobs it keeps only when each node was last busy. */
final class NodeJobs {
    /** One attempt, and how much of its time the meter has found machines for. */
    static final class Run {
        final ChargedJob job;
        final long began;
        final long ended;
        final int nodes;
        long meteredNodeSeconds;

        private Run(ChargedJob job, int nodes) {
            this.job = job;
            this.began = job.attempt().began();
            this.ended = job.attempt().ended();
            this.nodes = Math.max(1, nodes);
        }

        long secondsBetween(long from, long to) {
            return Math.max(0, Math.min(ended, to) - Math.max(began, from));
        }

        /** A job that ends in the second in which it starts has still had its machine booted. */
        private boolean ranOn(Machine machine) {
            return began < machine.billedUntil() && (ended > machine.firstSecond() || began == machine.firstSecond());
        }
    }

    private final long from;
    private final long to;
    private final ClusterRegister clusters;
    private final MachineClusters machines;
    private final List<Run> runs = new ArrayList<>();
    private final Map<String, List<Run>> byNode = new HashMap<>();
    private final Map<ClusterKey, Map<String, Long>> lastBusyByCluster = new HashMap<>();

    NodeJobs(long from, long to, ClusterRegister clusters, MachineClusters machines) {
        this.clusters = clusters;
        this.machines = machines;
        this.from = from;
        this.to = to;
    }

    /** A cluster that has no bill has no machines to meter. */
    void add(ChargedJob job) {
        JobAttempt attempt = job.attempt();
        if (clusters.usdPerUnit(attempt.clusterKey(), DateRange.dayOf(from)).isPresent()) {
            return;
        }
        if (attempt.ended() < from) {
            addEarlier(job);
        } else if (attempt.start() != JobAttempt.UNKNOWN && attempt.began() < to) {
            List<String> nodes = Hostlist.expand(attempt.nodeList());
            Run run = new Run(job, nodes.size());
            runs.add(run);
            nodes.forEach(node ->
                    byNode.computeIfAbsent(node, unused -> new ArrayList<>()).add(run));
        }
    }

    /** Passes over a job that is not earlier. */
    void addEarlier(ChargedJob job) {
        JobAttempt attempt = job.attempt();
        if (attempt.start() != JobAttempt.UNKNOWN && attempt.ended() < from) {
            Map<String, Long> lastBusy =
                    lastBusyByCluster.computeIfAbsent(attempt.clusterKey(), unused -> new HashMap<>());
            Hostlist.expand(attempt.nodeList()).forEach(node -> lastBusy.merge(node, attempt.ended(), Math::max));
        }
    }

    List<Run> all() {
        return runs;
    }

    List<Run> on(Machine machine) {
        return byNode.getOrDefault(machine.node(), List.of()).stream()
                .filter(run -> run.ranOn(machine)
                        && machines.isIn(machine, run.job.attempt().clusterKey()))
                .toList();
    }

    boolean ranEarlierOn(Machine machine) {
        return lastBusyByCluster.entrySet().stream()
                .anyMatch(cluster -> machines.isIn(machine, cluster.getKey())
                        && cluster.getValue().getOrDefault(machine.node(), Long.MIN_VALUE) > machine.firstSecond());
    }
}
