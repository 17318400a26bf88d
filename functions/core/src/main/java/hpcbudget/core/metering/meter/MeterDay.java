package hpcbudget.core.metering.meter;

import java.time.LocalDate;
import java.util.List;

/**
 * One day as the meter read it. It is derived from the machines and the jobs, so it can always be made again.
 *
 * @param unknownMachines how many were up whose price, size or node is not known
 * @param filedDays the days under which its jobs are filed
 */
public record MeterDay(List<MeterLine> lines, List<WasteLine> waste, long unknownMachines, List<LocalDate> filedDays) {
    /** The waste that goes back to one account's jobs in one queue, or to no job. */
    public record WasteLine(CostBearer bearer, Waste waste) {}
}
