package hpcbudget.core.metering.rate;

import hpcbudget.core.cluster.Tres;
import hpcbudget.core.common.DatedRow;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rate for one kind of node.
 *
 * @param nodes patterns for node names, in which {@code *} stands for any text
 * @param memoryMb 0 if memory is not charged for; likewise {@code gpus}
 * @param perHour what a whole node costs: its factor times the site's units for a node-hour
 * @param wholeNode whether any use of a node counts as all of it
 * @param usdPerHour a machine's price, where it is not to be looked up
 */
public record NodeType(
        String name,
        List<String> partitions,
        List<String> nodes,
        long cpus,
        long memoryMb,
        long gpus,
        ServiceUnits perHour,
        boolean wholeNode,
        ChargingRules rules,
        @Nullable LocalDate from,
        @Nullable Money usdPerHour)
        implements DatedRow {
    /** The first type that matches a node wins, so the order of them all counts. */
    static final String STORAGE_KEY = "all";

    /** Shares are rounded down to so fine a part of a slice that one megabyte over it still shows. */
    private static final long PARTS_OF_SLICE = 1L << 40;

    @Override
    public String key() {
        return name;
    }

    @Override
    public String storageKey() {
        return STORAGE_KEY;
    }

    /** With the price of a machine that follows from the price of a unit. */
    public NodeType at(Money usdPerUnit) {
        return new NodeType(
                name,
                partitions,
                nodes,
                cpus,
                memoryMb,
                gpus,
                perHour,
                wholeNode,
                rules,
                null,
                usdPerUnit.times(perHour));
    }

    public NodeType undated() {
        return new NodeType(name, partitions, nodes, cpus, memoryMb, gpus, perHour, wholeNode, rules, null, usdPerHour);
    }

    /** What a node has of each resource that is charged for, by Slurm's name for it. */
    public Map<String, Long> capacities() {
        return Tres.capacities(cpus, memoryMb, gpus);
    }

    /** The largest share of a node that a job takes of any resource, times {@code whole}, summed over {@code count} of its nodes. */
    long share(Resources job, long count, long whole) {
        return share(job, Math.multiplyExact(whole, count), ChargingRules.Combine.MAX);
    }

    /** What {@code count} of a job's nodes cost for an hour, before any factor. */
    ServiceUnits hourly(Resources job, long count) {
        long all = Math.multiplyExact(perHour.micros(), count);
        return new ServiceUnits(
                rules.slices() == 0
                        ? share(job, all, rules.combine())
                        : ExactMath.scale(all, slicesOf(job), rules.slices()));
    }

    /** The most that the minimums can make a job on one node cost. */
    public ServiceUnits largestMinimum(Resources job) {
        ServiceUnits forTime = hourly(job, 1).times(rules.largestFactor()).scaled(rules.minimumMinutes(), 60);
        return forTime.exceeds(rules.minimumUnits()) ? forTime : rules.minimumUnits();
    }

    /** What Slurm's billing counts for an hour of them, with weights that follow this rate. */
    ServiceUnits weighted(Resources job, long count, ChargingRules.Combine combine) {
        return new ServiceUnits(share(job, Math.multiplyExact(perHour.micros(), count), combine));
    }

    String arithmetic(Resources job, long count) {
        List<String> shares = new ArrayList<>(List.of(job.cpus() + "/" + cpus * job.nodes() + " CPUs"));
        if (memoryMb > 0) {
            shares.add(job.memoryMb() + "/" + memoryMb * job.nodes() + " MB");
        }
        if (gpus > 0) {
            shares.add(job.gpus() + "/" + gpus * job.nodes() + " GPUs");
        }
        boolean sums = rules.combine() == ChargingRules.Combine.SUM;
        String combined = String.join(sums ? " + " : ", ", shares);
        String share = wholeNode ? "max(" + combined + ", 1)" : (sums ? "(" : "max(") + combined + ")";
        return count + " " + name + " × "
                + (rules.slices() == 0 ? share : slicesOf(job) + "/" + rules.slices() + " (" + share + ", rounded up)")
                + " × " + perHour;
    }

    private long share(Resources job, long all, ChargingRules.Combine combine) {
        long ofCpus = portion(all, job.cpus(), cpus, job);
        long ofMemory = portion(all, job.memoryMb(), memoryMb, job);
        long ofGpus = portion(all, job.gpus(), gpus, job);
        long share = combine == ChargingRules.Combine.SUM
                ? ofCpus + ofMemory + ofGpus
                : Math.max(ofCpus, Math.max(ofMemory, ofGpus));
        return wholeNode ? Math.max(all, share) : share;
    }

    /** How many slices of each of its nodes a job is charged for. */
    private long slicesOf(Resources job) {
        return ExactMath.ceilDiv(share(job, rules.slices() * PARTS_OF_SLICE, rules.combine()), PARTS_OF_SLICE);
    }

    private static long portion(long all, long used, long capacity, Resources job) {
        return capacity == 0 ? 0 : ExactMath.scale(all, used, capacity * job.nodes());
    }
}
