package hpcbudget.core.report.status;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.core.metering.rate.UsageAmounts;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A job that has not been submitted, and all that it would use.
 *
 * @param qos empty for its account's default
 * @param seconds zero if it has no time limit
 */
public record JobQuote(String user, String qos, String partition, Resources resources, long seconds, UsageAmounts use) {
    /** Every limit that would hold it back now. The groups are its own, and then its department. The account is the group's, or a fund's. */
    public List<Explanation> obstacles(
            String account, List<GroupStatus> groups, HeldJobs queues, StatusWording wording) {
        Set<String> binding = Stream.concat(
                        Stream.of(account),
                        groups.stream().map(group -> group.group().account().name()))
                .collect(toSet());
        List<Room> inSlurm = queues.rooms().getOrDefault(account, List.of());
        // Slurm gives MaxWall to a job that states no time limit.
        OptionalLong minutes = seconds > 0
                ? OptionalLong.of(ExactMath.ceilDiv(seconds, 60))
                : inSlurm.stream()
                        .filter(room -> room.resource().equals(Room.WALL))
                        .mapToLong(Room::most)
                        .min();
        JobDemand demand = new JobDemand("", user, qos.toLowerCase(Locale.ROOT), resources, minutes)
                .billedBy(queues.weights().getOrDefault(partition, Map.of()));
        Stream<Room> due = groups.stream()
                .flatMap(group -> group.limits().stream())
                .filter(limit -> limit.state() == LimitStatus.State.NOT_APPLIED)
                .map(LimitStatus::proposal)
                .filter(limit -> limit.target().field().isLimit()
                        && limit.target()
                                .association()
                                .filter(on ->
                                        on.isUser() ? on.account().equals(account) : binding.contains(on.account()))
                                .isPresent())
                .map(limit -> Room.unused(limit.target(), limit.value().limit()));
        return new Holds(groups, wording)
                .of(demand, account, Stream.concat(inSlurm.stream(), due).toList()).stream()
                        .map(Holds.Hold::why)
                        .distinct()
                        .toList();
    }
}
