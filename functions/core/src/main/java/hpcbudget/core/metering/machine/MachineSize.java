package hpcbudget.core.metering.machine;

import hpcbudget.core.cluster.Node;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.rate.Resources;

/** What a machine offers to jobs, as Slurm counts it. A part that is not known is 0. */
public record MachineSize(long cpus, long memoryMb, long gpus) {
    public static final MachineSize UNKNOWN = new MachineSize(0, 0, 0);

    /** The share of a job that has all of a machine. */
    public static final long WHOLE = 1_000_000_000;

    /** Less than one CPU of any machine, for a job whose record gives no resources. */
    private static final long LEAST = WHOLE / 10_000;

    public static MachineSize of(Node node) {
        return new MachineSize(node.cpus(), node.memoryMb(), node.gpus());
    }

    MachineSize merge(MachineSize other) {
        return new MachineSize(
                Math.max(cpus, other.cpus), Math.max(memoryMb, other.memoryMb), Math.max(gpus, other.gpus));
    }

    /** The largest of a job's CPU, memory and GPU fractions. Its resources are taken as even over its nodes. */
    public long share(Resources job) {
        long largest = Math.max(
                fraction(job.cpus(), cpus, job),
                Math.max(fraction(job.memoryMb(), memoryMb, job), fraction(job.gpus(), gpus, job)));
        return Math.max(LEAST, Math.min(WHOLE, largest));
    }

    private static long fraction(long used, long capacity, Resources job) {
        return capacity == 0 ? 0 : ExactMath.scale(WHOLE, used, capacity * Math.max(1, job.nodes()));
    }

    /** A job's share of a machine's price. */
    public Money part(Money price, Resources job) {
        return cpus == 0 ? price : price.scaled(share(job), WHOLE);
    }
}
