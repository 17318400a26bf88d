package hpcbudget.core.common;

/** A number of physical cores. Slurm counts CPUs, which may be threads: see {@link #inCpus}. */
public record Cores(long count) {
    public static final Cores NONE = new Cores(0);

    public Cores {
        if (count < 0) {
            throw new IllegalArgumentException("a number of cores cannot be negative");
        }
    }

    public long inCpus(int cpusPerCore) {
        return Math.multiplyExact(count, cpusPerCore);
    }

    @Override
    public String toString() {
        return count + (count == 1 ? " core" : " cores");
    }
}
