package hpcbudget.core.policy;

import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.reserve.NodeCap;
import hpcbudget.core.metering.reserve.Reserve;
import hpcbudget.core.metering.reserve.Tariff;
import hpcbudget.core.metering.reserve.Workload;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What new jobs may still ask for together. A part that is null is no limit, and minutes are below zero if running jobs must first give some back.
 *
 * @param nodes at once, busy ones included
 * @param maxWallMinutes the longest time limit
 */
public record Admission(
        @Nullable Long cpuMinutes,
        @Nullable Long billingMinutes,
        @Nullable Long nodeMinutes,
        @Nullable Long nodes,
        @Nullable Long maxWallMinutes) {
    public static final Admission NOTHING = new Admission(null, null, null, 0L, null);

    /** What a reserve admits, or the cap that takes its place. */
    public static Admission of(Reserve reserve, Optional<NodeCap> cap) {
        if (cap.isPresent()) {
            return new Admission(null, null, null, cap.get().nodes(), cap.get().maxWallMinutes());
        }
        Long nodes = reserve.nodes().isPresent() ? reserve.nodes().getAsLong() : null;
        return ofMinutes(reserve.tariff().counter(), reserve.minutesLeft())
                .and(new Admission(null, null, null, nodes, null));
    }

    /** What a balance itself leaves to new jobs, at the expected price. */
    public static Admission ofBalance(PolicyInputs inputs, Group group, Workload work, ServiceUnits balance) {
        long held = work.running().stream()
                .mapToLong(job -> job.resources().cpus() * job.minutesLeft())
                .sum();
        return ofMinutes(Tariff.Counter.CPUS, MinuteLimits.cpuMinutes(inputs, group, balance) - held);
    }

    public static Admission ofMaxWall(long minutes) {
        return new Admission(null, null, null, null, minutes);
    }

    private static Admission ofMinutes(Tariff.Counter counter, long minutes) {
        return switch (counter) {
            case CPUS -> new Admission(minutes, null, null, null, null);
            case BILLING -> new Admission(null, minutes, null, null, null);
            case NODES -> new Admission(null, null, minutes, null, null);
        };
    }

    /** What both admit. */
    public Admission and(Admission other) {
        return new Admission(
                tighter(cpuMinutes, other.cpuMinutes),
                tighter(billingMinutes, other.billingMinutes),
                tighter(nodeMinutes, other.nodeMinutes),
                tighter(nodes, other.nodes),
                tighter(maxWallMinutes, other.maxWallMinutes));
    }

    private static @Nullable Long tighter(@Nullable Long one, @Nullable Long other) {
        return one == null || (other != null && other < one) ? other : one;
    }
}
