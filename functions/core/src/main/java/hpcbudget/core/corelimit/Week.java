package hpcbudget.core.corelimit;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.group.Mode;
import hpcbudget.core.store.Backlog;
import hpcbudget.core.store.Records;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.store.Write;
import hpcbudget.core.value.GroupName;
import java.time.Instant;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/** Every core limit decided in one week, in order. A revision is a further decision; none is overwritten. */
public record Week(LocalDate monday, List<Decision> decisions) {
    public static final Shelf<Week> SHELF = new Shelf<>("weeks", Week.class);

    /** A core limit, when it was decided, and whether it was meant for Slurm. */
    public record Decision(Instant at, Mode mode, CoreLimit limit) {}

    public static Week read(Records records, LocalDate monday) {
        return records.get(SHELF, monday.toString()).orElse(new Week(monday, List.of()));
    }

    public List<Write> writes() {
        return List.of(SHELF.put(monday.toString(), this), Backlog.WEEKS.add(monday));
    }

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
    public Week with(List<Decision> candidates) {
        Map<GroupName, Decision> latest = latest();
        Stream<Decision> news = candidates.stream().filter(candidate -> {
            Decision last = latest.get(candidate.limit().group());
            return last == null
                    || last.mode() != candidate.mode()
                    || !last.limit().equals(candidate.limit());
        });
        return new Week(monday, Stream.concat(decisions.stream(), news).toList());
    }

    private Map<GroupName, CoreLimit> limits(BinaryOperator<CoreLimit> choice) {
        return decisions.stream().map(Decision::limit).collect(toMap(CoreLimit::group, limit -> limit, choice));
    }
}
