package hpcbudget.core.metering.rate;

import hpcbudget.core.common.DatedRow;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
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
        @Nullable LocalDate from,
        @Nullable Money usdPerHour)
        implements DatedRow {
    /** The first type that matches a node wins, so the order of them all counts. */
    static final String STORAGE_KEY = "all";

    @Override
    public String key() {
        return name;
    }

    @Override
    public String storageKey() {
        return STORAGE_KEY;
    }

    public NodeType undated() {
        return new NodeType(name, partitions, nodes, cpus, memoryMb, gpus, perHour, wholeNode, null, usdPerHour);
    }

    /** What a node has of each resource that is charged for, by Slurm's name for it. */
    public Map<String, Long> capacities() {
        Map<String, Long> capacities = new HashMap<>(Map.of("cpu", cpus, "mem", memoryMb, "gres/gpu", gpus));
        capacities.values().removeIf(capacity -> capacity == 0);
        return capacities;
    }

    /** The largest share of a node that a job takes of any resource, times {@code whole}, summed over {@code count} of its nodes. */
    long share(Resources job, long count, long whole) {
        long all = Math.multiplyExact(whole, count);
        long largest = Math.max(
                portion(all, job.cpus(), cpus, job),
                Math.max(portion(all, job.memoryMb(), memoryMb, job), portion(all, job.gpus(), gpus, job)));
        return wholeNode ? Math.max(all, largest) : largest;
    }

    String arithmetic(Resources job, long count) {
        List<String> shares = new ArrayList<>(List.of(job.cpus() + "/" + cpus * job.nodes() + " CPUs"));
        if (memoryMb > 0) {
            shares.add(job.memoryMb() + "/" + memoryMb * job.nodes() + " MB");
        }
        if (gpus > 0) {
            shares.add(job.gpus() + "/" + gpus * job.nodes() + " GPUs");
        }
        if (wholeNode) {
            shares.add("1");
        }
        return count + " " + name + " × max(" + String.join(", ", shares) + ") × " + perHour;
    }

    private static long portion(long all, long used, long capacity, Resources job) {
        return capacity == 0 ? 0 : ExactMath.scale(all, used, capacity * job.nodes());
    }
}
