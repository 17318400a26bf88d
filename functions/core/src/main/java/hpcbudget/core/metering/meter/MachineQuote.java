package hpcbudget.core.metering.meter;

import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.machine.MachineSize;
import hpcbudget.core.metering.machine.MeterRules;
import hpcbudget.core.metering.rate.Resources;
import java.util.Optional;

/**
 * What a job that is yet to run would cost on machines like one on record.
 *
 * @param ownShare if others use the rest of its machines
 * @param alone if it has them to itself, from their boot to the end of their idle time
 */
public record MachineQuote(long machines, Money perHour, Money ownShare, Money alone) {
    private static final long HOUR = 3600;

    public static MachineQuote of(
            Resources job, long seconds, MachineSize size, Money perHour, MeterRules.Margins margins) {
        long machines =
                Math.max(job.nodes(), Math.max(needed(job.cpus(), size.cpus()), needed(job.gpus(), size.gpus())));
        long share = size.share(new Resources(job.cpus(), job.memoryMb(), job.gpus(), machines, job.billing()));
        Money all = perHour.times(machines);
        return new MachineQuote(
                machines,
                perHour,
                all.scaled(seconds, HOUR).scaled(share, MachineSize.WHOLE),
                all.scaled(seconds + margins.boot().plus(margins.idle()).toSeconds(), HOUR));
    }

    /** An estimate from an average price, kept within what these machines can cost. */
    public Money bound(Optional<Money> estimate) {
        return estimate.filter(usd -> usd.exceeds(ownShare))
                .map(usd -> usd.atMost(alone))
                .orElse(ownShare);
    }

    public String sentence() {
        return "Its share of " + Text.count(machines, "machine") + " at " + perHour + " an hour is " + ownShare
                + ". With no other job there, the cost would be " + alone + ", booting and idling included.";
    }

    private static long needed(long wanted, long each) {
        return each == 0 ? 0 : ExactMath.ceilDiv(wanted, each);
    }
}
