package hpcbudget.core.app.submission;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.Store;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Keeps submissions while they wait for a cycle, and for a month after that what became of them. */
public record SubmissionRepository(StoreSession session) {
    private static final RecordType<Submission> WAITING = new RecordType<>("submissions", Submission.class);
    private static final RecordType<Submission.Progress> ENDED =
            new RecordType<>("submission-results", Submission.Progress.class);
    private static final Duration KEPT = Duration.ofDays(31);

    /** Needs no lease. A retry adds nothing. */
    public static void add(Store store, Submission submission) {
        store.insert(WAITING.put(key(submission), submission));
    }

    /** The oldest first. */
    public List<Submission> waiting() {
        return session.all(WAITING).values().stream()
                .sorted(comparing(Submission::at))
                .toList();
    }

    /** The newest first. The waiting ones are read first, so that one which ends meanwhile is not missed. */
    public List<Submission.Progress> of(EmailAddress person) {
        Map<String, Submission.Progress> all = new TreeMap<>();
        by(person, WAITING)
                .forEach((key, each) -> all.put(key, new Submission.Progress(each, Submission.State.WAITING, "")));
        all.putAll(by(person, ENDED));
        return all.values().stream()
                .sorted(comparing(
                                (Submission.Progress each) -> each.submission().at())
                        .reversed())
                .toList();
    }

    /**
     * Tries a submission on a copy of the records, and commits what it wrote together with its result, so that it takes
     * effect exactly once whenever a cycle dies.
     *
     * @param attempt gives the reason for a refusal, after which nothing that it wrote is kept
     */
    public void carryOut(Submission submission, Function<StoreSession, Optional<String>> attempt) {
        SortedMap<String, Submission.Progress> earlier = by(submission.by(), ENDED);
        List<Write> writes = new ArrayList<>(List.of(WAITING.delete(key(submission))));
        if (!earlier.containsKey(key(submission))) {
            DryRunSession copy = new DryRunSession(session);
            Optional<String> refusal = attempt.apply(copy);
            writes.addAll(refusal.isEmpty() ? copy.writes() : List.of());
            writes.add(ENDED.put(
                    key(submission),
                    new Submission.Progress(
                            submission,
                            refusal.isEmpty() ? Submission.State.DONE : Submission.State.REFUSED,
                            refusal.orElse(""))));
        }
        session.commit(writes);
        session.commitInPieces(earlier.values().stream()
                .map(Submission.Progress::submission)
                .filter(old -> old.at().plus(KEPT).isBefore(submission.at()))
                .map(old -> ENDED.delete(key(old)))
                .toList());
    }

    private <T> SortedMap<String, T> by(EmailAddress person, RecordType<T> collection) {
        return session.range(collection, prefix(person), prefix(person) + "~");
    }

    private static String key(Submission submission) {
        return prefix(submission.by()) + submission.id();
    }

    private static String prefix(EmailAddress person) {
        return GroupName.fold(person.text()) + " ";
    }
}
