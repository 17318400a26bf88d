package hpcbudget.core.policy.corelimit;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.Mode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Every core limit decided in one week, in order. A revision is a further decision; none is overwritten. */
public record WeeklyDecisions(LocalDate monday, List<Decision> decisions) {

    /** A core limit, when it was decided, and whether it was meant for Slurm. */
    public record Decision(Instant at, Mode mode, CoreLimit limit) {}

    /** The last decision for each group. */
    public Map<GroupName, Decision> latest() {
        Map<GroupName, Decision> latest = new LinkedHashMap<>();
        decisions.forEach(decision -> latest.put(decision.limit().group(), decision));
        return latest;
    }

    public Map<GroupName, CoreLimit> latestLimits() {
        return limits((earlier, later) -> later);
    }

    public Map<GroupName, CoreLimit> firstLimits() {
        return limits((earlier, later) -> earlier);
    }

    /** This week with those of the decisions that say something new. */
    public WeeklyDecisions with(List<Decision> candidates) {
        Map<GroupName, Decision> latest = latest();
        Stream<Decision> news = candidates.stream().filter(candidate -> {
            Decision last = latest.get(candidate.limit().group());
            return last == null
                    || last.mode() != candidate.mode()
                    || !last.limit().equals(candidate.limit());
        });
        return new WeeklyDecisions(
                monday, Stream.concat(decisions.stream(), news).toList());
    }

    private Map<GroupName, CoreLimit> limits(BinaryOperator<CoreLimit> choice) {
        return decisions.stream().map(Decision::limit).collect(toMap(CoreLimit::group, limit -> limit, choice));
    }
}
