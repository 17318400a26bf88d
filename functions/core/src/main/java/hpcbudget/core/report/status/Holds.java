package hpcbudget.core.report.status;

import static java.util.Comparator.comparing;

import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Puts into words every limit that a job would pass. {@code explain}, {@code quote} and a job's comment all ask here. */
final class Holds {
    /**
     * One such limit.
     *
     * @param tooWide whether one of our limits allows fewer CPUs than the job needs
     */
    record Hold(Room room, boolean tooWide, Explanation why) {}

    private final Map<String, GroupStatus> enforced = new HashMap<>();
    private final StatusWording wording;

    Holds(List<GroupStatus> groups, StatusWording wording) {
        groups.stream()
                .filter(status -> status.group().enforced())
                .forEach(status -> status.accounts().forEach(account -> enforced.put(account, status)));
        this.wording = wording;
    }

    Optional<GroupStatus> enforced(String account) {
        return Optional.ofNullable(enforced.get(account));
    }

    /** First those that admit no job, then those that could not admit this one even alone. */
    List<Hold> of(JobDemand job, String account, List<Room> rooms) {
        List<Room> holding = rooms.stream()
                .filter(room -> room.holds(job))
                .sorted(comparing((Room room) -> room.minutes() || room.most() > 0)
                        .thenComparing(room -> !room.tooSmallFor(job)))
                .toList();
        long minutes = hasReserve(account)
                ? holding.stream().mapToLong(room -> room.longestFor(job)).min().orElse(0)
                : 0;
        return holding.stream()
                .map(room -> hold(job, account, room, rooms))
                .map(hold -> minutes > 0
                        ? new Hold(hold.room(), hold.tooWide(), hold.why().orNowWithin(minutes))
                        : hold)
                .toList();
    }

    private boolean hasReserve(String account) {
        return enforced(account).stream()
                .flatMap(group -> group.limits().stream())
                .anyMatch(limit -> limit.proposal().source().isReserve());
    }

    private Hold hold(JobDemand job, String account, Room room, List<Room> all) {
        boolean tooLarge = room.tooSmallFor(job);
        Optional<Explanation> ours = room.ofQos() ? ofLevel(job, room, all) : ofGroup(account, room, tooLarge);
        Explanation why = room.minutes() && room.left() >= 0 && job.minutes().isEmpty()
                ? Explanation.ofNoTimeLimit(job.name(), room.holder())
                : ours.orElseGet(() -> Explanation.ofSite(room, tooLarge));
        return new Hold(
                room,
                ours.isPresent()
                        && tooLarge
                        && !room.minutes()
                        && room.resource().equals("cpu")
                        && room.most() > 0,
                why);
    }

    private Optional<Explanation> ofLevel(JobDemand job, Room room, List<Room> all) {
        List<String> roomier = all.stream()
                .filter(other -> other.ofQos()
                        && other.resource().equals(room.resource())
                        && !other.tooSmallFor(job)
                        && !other.equals(room))
                .map(Room::holder)
                .toList();
        return room.resource().equals("cpu")
                ? wording.each(view ->
                                view.explainLevel(room.holder(), room.most(), room.tooSmallFor(job), roomier).stream())
                        .findFirst()
                : Optional.empty();
    }

    private Optional<Explanation> ofGroup(String account, Room room, boolean tooLarge) {
        return enforced(room.scope() == Room.Scope.USER ? account : room.holder())
                .flatMap(group -> group.limits().stream()
                        .map(LimitStatus::proposal)
                        .filter(limit -> room.isAt(limit.target(), account))
                        .findFirst()
                        .map(limit -> limit.source().equals(LimitSource.USER_LIMIT)
                                ? Explanation.ofUser(room.holder(), limit.value(), tooLarge)
                                : wording.explain(group, limit, tooLarge)));
    }
}
