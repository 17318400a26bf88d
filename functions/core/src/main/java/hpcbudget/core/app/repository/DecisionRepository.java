package hpcbudget.core.app.repository;

import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.ExportQueue;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps what the policies decided: the last cycle's proposals, and every week's core limits. */
public record DecisionRepository(StoreSession session) {
    /** What the last cycle proposed. */
    public record LastProposals(List<Proposal> proposals) {}

    private static final RecordType<LastProposals> PROPOSALS =
            new RecordType<>("proposals", LastProposals.class).perCluster();
    private static final RecordType<WeeklyDecisions> WEEKS = new RecordType<>("weeks", WeeklyDecisions.class);

    public List<Proposal> lastProposals() {
        return PROPOSALS.read(session).map(LastProposals::proposals).orElse(List.of());
    }

    public WeeklyDecisions week(LocalDate monday) {
        return session.get(WEEKS, monday.toString()).orElse(new WeeklyDecisions(monday, List.of()));
    }

    public List<WeeklyDecisions> weeks(DateRange mondays) {
        return List.copyOf(session.days(WEEKS, mondays).values());
    }

    public List<WeeklyDecisions> allWeeks() {
        return List.copyOf(session.all(WEEKS).values());
    }

    /** Commits what is new in a cycle's decisions. That comes before any of them is applied. */
    public void record(
            List<Proposal> last,
            List<Proposal> proposals,
            List<PolicyStatus> statuses,
            GroupDirectory groups,
            Instant now) {
        List<Write> writes = new ArrayList<>();
        if (!proposals.equals(last)) {
            writes.add(PROPOSALS.put(new LastProposals(proposals)));
        }
        WeeklyDecisions before = week(DateRange.mondayOf(DateRange.dayOf(now)));
        WeeklyDecisions after = before.with(statuses.stream()
                .filter(CoreLimit.class::isInstance)
                .map(status -> new WeeklyDecisions.Decision(
                        now, groups.named(status.group()).orElseThrow().mode(), (CoreLimit) status))
                .toList());
        if (!after.equals(before)) {
            writes.addAll(writes(after).toList());
        }
        session.commitInPieces(writes);
    }

    /** Commits one cluster's proposals, if they are new. That comes before any of them is applied. */
    public void replace(List<Proposal> last, List<Proposal> proposals) {
        if (!proposals.equals(last)) {
            session.commit(List.of(PROPOSALS.put(new LastProposals(proposals))));
        }
    }

    /** Adds the weeks that are not on record, and says how many those were. */
    public int addMissing(List<WeeklyDecisions> weeks, String by, Instant now) {
        Set<String> known = session.all(WEEKS).keySet();
        List<WeeklyDecisions> missing = weeks.stream()
                .filter(week -> !known.contains(week.monday().toString()))
                .toList();
        session.commitInPieces(Stream.concat(
                        missing.stream().flatMap(DecisionRepository::writes),
                        Stream.of(new AuditEvent(now, by, "import " + Text.count(missing.size(), "week")).write()))
                .toList());
        return missing.size();
    }

    void rewindTo(Instant now) {
        for (WeeklyDecisions week : allWeeks()) {
            List<WeeklyDecisions.Decision> past = week.decisions().stream()
                    .filter(decision -> !decision.at().isAfter(now))
                    .toList();
            if (past.size() < week.decisions().size()) {
                String key = week.monday().toString();
                session.commit(List.of(
                        past.isEmpty() ? WEEKS.delete(key) : WEEKS.put(key, new WeeklyDecisions(week.monday(), past)),
                        ExportQueue.WEEKS.add(week.monday())));
            }
        }
    }

    private static Stream<Write> writes(WeeklyDecisions week) {
        return Stream.of(WEEKS.put(week.monday().toString(), week), ExportQueue.WEEKS.add(week.monday()));
    }

    /** In place of a record that is lost: the proposals for groups that won in that cycle. */
    static LastProposals proposalsShownIn(CycleStatus status) {
        return new LastProposals(status.groups().stream()
                .flatMap(group -> group.limits().stream())
                .map(LimitStatus::proposal)
                .toList());
    }
}
