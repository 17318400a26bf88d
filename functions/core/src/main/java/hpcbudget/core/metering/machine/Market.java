package hpcbudget.core.metering.machine;

/** How a machine was bought. Where two reports differ, the later constant is the more particular, and stands. */
public enum Market {
    UNKNOWN,
    ON_DEMAND,
    RESERVATION,
    CAPACITY_BLOCK,
    SPOT
}
