package hpcbudget.core.metering.machine;

import java.time.Instant;

/** When a machine started or ended, in seconds since the epoch, and how well that is known. */
public record MachineTime(long second, Precision precision) {
    public static final MachineTime UNKNOWN = new MachineTime(0, Precision.UNKNOWN);

    /** From the worst to the best. */
    public enum Precision {
        UNKNOWN,
        /** Slurm's power-saving times, or the moment at which a machine was found to be gone. */
        INFERRED,
        /** EC2's description of the instance, whose launch time includes the unbilled wait in {@code pending}. */
        DESCRIBED,
        /** A state-change event, or a row of the machines file. */
        EXACT
    }

    public static MachineTime exact(Instant time) {
        return new MachineTime(time.getEpochSecond(), Precision.EXACT);
    }

    public static MachineTime inferred(Instant time) {
        return new MachineTime(time.getEpochSecond(), Precision.INFERRED);
    }

    public boolean known() {
        return precision != Precision.UNKNOWN;
    }

    /** The better known, and of two equals the earlier: billing stops at {@code shutting-down}, not at {@code terminated}. */
    public MachineTime merge(MachineTime other) {
        int better = precision.compareTo(other.precision);
        return better > 0 || (better == 0 && second <= other.second) ? this : other;
    }
}
