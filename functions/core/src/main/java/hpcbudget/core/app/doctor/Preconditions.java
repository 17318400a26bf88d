package hpcbudget.core.app.doctor;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.CycleMarker;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.HeadNodeState;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ProblemKeys;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** What must hold before a cycle records anything, because it could not be taken back: the time is right, and the store is this cluster's. */
public record Preconditions(Settings settings, Ports ports, Repositories store) {
    /** Less than the time for which jobs are read again, so that a clock that is wrong by this much loses none. */
    private static final Duration TOLERANCE = Duration.ofHours(2);

    /** A cycle that cannot ask the cluster for the time believes a step of up to this. */
    private static final Duration LONGEST_UNCHECKED_STEP = Duration.ofDays(30);

    private static final String CONSEQUENCE = " Nothing was decided, and the limits in Slurm stay as they are. ";

    /** The first that does not hold. The cluster is nothing if there is none, or it could not be read. */
    public Optional<Problem> broken(Optional<ClusterSnapshot> cluster, Optional<CycleMarker> last) {
        Instant now = ports.wallClock().instant();
        return cluster.flatMap(this::wrongClock)
                .or(() -> last.flatMap(marker -> storeIsAhead(now, marker.at())))
                .or(() -> cluster.flatMap(seen -> storeIsLost(seen.headNode(), now)));
    }

    public Optional<Problem> wrongClock(ClusterSnapshot cluster) {
        return cluster.reading()
                .clock()
                .flatMap(theirs -> clocksDiffer(ports.wallClock().instant(), theirs));
    }

    /** For a cycle at that time, which has not been able to read its cluster. */
    public static Optional<Problem> uncheckedStep(Instant at, CycleMarker last) {
        return at.isAfter(last.at().plus(LONGEST_UNCHECKED_STEP))
                ? Optional.of(
                        Problem.failure(
                                "clock/unchecked",
                                "The clock cannot be checked",
                                "It says " + shown(at) + ", which is long after the last cycle at " + shown(last.at())
                                        + ", and the cluster cannot be asked for the time." + CONSEQUENCE
                                        + "Set the clock if it is wrong. Cycles go on once the cluster can be read, or cluster.transport is none."))
                : Optional.empty();
    }

    private static Optional<Problem> clocksDiffer(Instant ours, Instant theirs) {
        return Duration.between(ours, theirs).abs().compareTo(TOLERANCE) > 0
                ? Optional.of(Problem.failure(
                        ProblemKeys.CLOCKS_DIFFER,
                        "A clock is wrong",
                        "The clock of the machine that runs hpcbudget says " + shown(ours) + ", and Slurm's says "
                                + shown(theirs) + "." + CONSEQUENCE
                                + "Set the one that is wrong, and the next cycle goes on."))
                : Optional.empty();
    }

    private static Optional<Problem> storeIsAhead(Instant now, Instant lastCycle) {
        return lastCycle.isAfter(now.plus(TOLERANCE))
                ? Optional.of(Problem.failure(
                                ProblemKeys.STORE_AHEAD,
                                "The store is ahead of the clock",
                                "The last cycle ran for " + shown(lastCycle) + ", and the clock says " + shown(now)
                                        + "." + CONSEQUENCE
                                        + "If the clock is wrong now, set it. If it was wrong then, the command below takes the store back to the present.")
                        .withFix("hpcbudget rewind --reason WHY"))
                : Optional.empty();
    }

    /** An installation that only observes can do no harm, and may be a trial beside the one that enforces. */
    private Optional<Problem> storeIsLost(HeadNodeState headNode, Instant now) {
        if (headNode.originals().isEmpty()
                || store.managedValues().hasApplied()
                || settings.directory(DateRange.dayOf(now)).groups().stream().noneMatch(Group::enforced)) {
            return Optional.empty();
        }
        String command = "sudo " + Text.shellWord(headNode.command());
        return Optional.of(Problem.failure(
                        "store/lost",
                        "This is not the store that set the cluster's limits",
                        "The head node remembers "
                                + Text.count(headNode.originals().size(), "value")
                                + " that hpcbudget set, and this store has set none. It may have been emptied, or the configuration may name the wrong one."
                                + CONSEQUENCE
                                + "Put the store back, or fill a new one with `hpcbudget restore FILE`. To start again without its ledger, freezes and history, run the commands below.")
                .withFix(command + " restore && " + command + " resume"));
    }

    private static Instant shown(Instant time) {
        return Instant.ofEpochSecond(time.getEpochSecond());
    }
}
