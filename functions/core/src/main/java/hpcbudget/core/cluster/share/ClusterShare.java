package hpcbudget.core.cluster.share;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.ExactMath;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * One cluster's share of one limit. Clusters count a limit in different things, so amounts here are in parts of the limit, which has
 * so many that one of anything that any cluster counts is a whole number of them.
 */
final class ClusterShare {
    private final Claimant cluster;
    private final ClusterLoad load;

    /** Slurm's limits that stand for it here, such as one on minutes of CPUs and one on minutes of GPUs. Each gets the same fraction. */
    private final List<Proposal> proposals = new ArrayList<>();

    private BigInteger parts = BigInteger.ONE;

    /** What its running jobs hold, with the waiting ones that it has been given room for. */
    private BigInteger needed = BigInteger.ZERO;

    private BigInteger target = BigInteger.ZERO;

    /** What it may be set to now. */
    private BigInteger granted = BigInteger.ZERO;

    ClusterShare(Claimant cluster, ClusterLoad load) {
        this.cluster = cluster;
        this.load = load;
    }

    void add(Proposal proposal) {
        proposals.add(proposal);
    }

    String name() {
        return cluster.name();
    }

    boolean isMinutes() {
        return proposals.get(0).target().field().isMinutes();
    }

    boolean retired() {
        return cluster.retired();
    }

    /** The whole limit in each thing that it is counted in here. */
    LongStream wholes() {
        return proposals.stream().mapToLong(proposal -> Math.max(1, whole(proposal)));
    }

    /** The first of {@link #wholes}, in which the share is recorded. */
    long whole() {
        return whole(proposals.get(0));
    }

    void countIn(BigInteger partsOfLimit) {
        parts = partsOfLimit;
        needed = largest(proposal -> load.held(proposal.target()));
    }

    BigInteger needed() {
        return needed;
    }

    /** Whether the job could start here if the cluster had the whole limit and nothing else ran. */
    boolean couldTake(QueuedJob job) {
        return proposals.stream()
                .allMatch(proposal -> job.weight(proposal.target().field()) <= whole(proposal));
    }

    BigInteger need(QueuedJob job) {
        return largest(proposal -> job.weight(proposal.target().field()));
    }

    void makeRoomFor(QueuedJob job) {
        needed = needed.add(need(job));
    }

    BigInteger target() {
        return target;
    }

    void aimAt(BigInteger amount) {
        target = amount;
    }

    BigInteger granted() {
        return granted;
    }

    void grant(BigInteger amount) {
        granted = amount;
    }

    /** What Slurm's limits leave for running and new jobs, as it was first seen. */
    BigInteger room() {
        return largest(proposal -> load.limit(proposal.target()) - load.counted(proposal.target()));
    }

    boolean isUnset() {
        return proposals.stream().anyMatch(proposal -> load.limit(proposal.target()) == Long.MAX_VALUE);
    }

    /** How far it may be from its target and be left alone. */
    BigInteger slack() {
        return inParts(proposals.get(0), proposals.get(0).slack());
    }

    /** The most that the cluster can use from the moment at which it was first seen, given how it stands at a later one. */
    BigInteger exposure(ClusterLoad later) {
        return largest(proposal -> Math.max(
                        later.limit(proposal.target()),
                        later.counted(proposal.target()) + later.held(proposal.target()))
                - load.counted(proposal.target()));
    }

    /** Less whatever is too little to be counted here. */
    BigInteger roundedDown(BigInteger amount) {
        return amount.subtract(amount.mod(partsInOne(proposals.get(0))));
    }

    /** In what the cluster counts, rounded up. */
    long counting(BigInteger amount) {
        return ExactMath.ceilDiv(amount, partsInOne(proposals.get(0)))
                .min(BigInteger.valueOf(Long.MAX_VALUE))
                .longValueExact();
    }

    /** What has been granted, as Slurm's limits. One with no room is 0, so that the decay of Slurm's counter opens none. */
    Stream<Proposal> proposals() {
        return proposals.stream().map(proposal -> {
            long room = portion(proposal, granted);
            return proposal.withValue(SlurmValue.of(room == 0 ? 0 : load.counted(proposal.target()) + room))
                    .withSlack(0);
        });
    }

    /** From what the cluster counts. */
    BigInteger inParts(long amount) {
        return inParts(proposals.get(0), amount);
    }

    /** An amount, as each of Slurm's limits counts it. */
    Map<SlurmTarget, Long> byTarget(BigInteger amount) {
        return proposals.stream().collect(toMap(Proposal::target, proposal -> portion(proposal, amount), Math::min));
    }

    private long portion(Proposal proposal, BigInteger amount) {
        return amount.divide(partsInOne(proposal))
                .min(BigInteger.valueOf(whole(proposal)))
                .longValueExact();
    }

    private long whole(Proposal proposal) {
        return Math.max(0, proposal.value().limit() - load.counted(proposal.target()));
    }

    private BigInteger largest(ToLongFunction<Proposal> amount) {
        BigInteger largest = BigInteger.ZERO;
        for (Proposal proposal : proposals) {
            largest = largest.max(inParts(proposal, amount.applyAsLong(proposal)));
        }
        return largest;
    }

    private BigInteger inParts(Proposal proposal, long amount) {
        return partsInOne(proposal).multiply(BigInteger.valueOf(amount));
    }

    private BigInteger partsInOne(Proposal proposal) {
        return parts.divide(BigInteger.valueOf(Math.max(1, whole(proposal))));
    }
}
