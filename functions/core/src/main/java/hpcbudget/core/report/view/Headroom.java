package hpcbudget.core.report.view;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.policy.Admission;
import hpcbudget.core.policy.ReserveStatus;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.policy.funds.MembersStatus;
import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Says what a group's limits would let start now. */
public final class Headroom {
    private Headroom() {}

    /** The user is a member whose own limit counts too, or empty. */
    public static List<String> of(GroupStatus status, String user) {
        if (!status.group().enforced()) {
            return List.of("The group's own limits are not applied, so they hold no job back.");
        }
        if (status.summary()
                .map(GroupSummary::standing)
                .filter(Set.of(GroupSummary.Standing.FROZEN, GroupSummary.Standing.WAITING)::contains)
                .isPresent()) {
            return List.of("No new job would start.");
        }
        List<String> lines = new ArrayList<>();
        status.under(CoreLimit.class)
                .ifPresent(limit -> lines.add("The group's jobs may use " + limit.limit() + " at once."));
        dollars(status)
                .ifPresent(left -> lines.add("Its jobs may cost " + left + " more, each counted to its time limit."));
        status.under(AllocationStatus.class)
                .ifPresent(
                        allocation -> lines.add("Its allocation has " + allocation.balance() + " service units left."));
        status.under(ReserveStatus.class).ifPresent(reserve -> lines.addAll(of(reserve.admits())));
        dollars(status, user).ifPresent(left -> lines.add("Your own limit leaves you " + left + "."));
        return lines.isEmpty() ? List.of("No limit of the group's would hold a job back.") : lines;
    }

    /** What the group may spend now, if a paced budget or funds say so. */
    public static Optional<Money> dollars(GroupStatus status) {
        return status.under(FundsStatus.class)
                .map(FundsStatus::available)
                .or(() -> status.under(PacedStatus.class).map(PacedStatus::availableToday));
    }

    /** What a member's own limit leaves them, if they have one. */
    static Optional<Money> dollars(GroupStatus status, String user) {
        return status.under(MembersStatus.class)
                .flatMap(members -> members.member(user))
                .map(MembersStatus.Member::available);
    }

    private static List<String> of(Admission admits) {
        return Stream.of(
                        Stream.ofNullable(admits.cpuMinutes())
                                .map(minutes -> "New jobs may ask for "
                                        + Text.count(Math.max(0, minutes) / 60, "CPU-hour") + " together."),
                        Stream.ofNullable(admits.nodeMinutes())
                                .map(minutes -> "New jobs may ask for "
                                        + Text.count(Math.max(0, minutes) / 60, "node-hour") + " together."),
                        Stream.ofNullable(admits.nodes())
                                .map(nodes -> "The group may have " + Text.count(nodes, "node") + " at once."),
                        Stream.ofNullable(admits.maxWallMinutes())
                                .map(minutes ->
                                        "A job's time limit may be up to " + Text.count(minutes, "minute") + "."))
                .flatMap(Function.identity())
                .toList();
    }
}
