package hpcbudget.core.app.portal;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.access.Roles;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.ChargebackService;
import hpcbudget.core.app.submission.Submission;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.StoreSession;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/**
 * The step of a cycle that carries out what people have submitted, each with the roles that its author has now.
 *
 * @param balances a dry run, which is made only if a submission needs it
 */
public record SubmissionStep(
        Settings settings, Ports ports, Repositories store, Instant now, Supplier<CycleStatus> balances) {
    /** A submission whose facts cannot be read is tried again for this long. */
    private static final Duration PATIENCE = Duration.ofDays(1);

    public void carryOut() {
        List<Submission> waiting = store.submissions().waiting();
        if (waiting.isEmpty()) {
            return;
        }
        RoleDirectory people = new RoleDirectory(settings, DateRange.dayOf(now));
        List<CycleStatus> made = new ArrayList<>(1);
        Supplier<CycleStatus> once = () -> {
            if (made.isEmpty()) {
                made.add(balances.get());
            }
            return made.get(0);
        };
        for (Submission submission : waiting) {
            try {
                store.submissions()
                        .carryOut(
                                submission, session -> attempt(session, people.of(submission.by()), submission, once));
            } catch (Postponed e) {
                /* It goes on waiting, and the rest of the cycle reports what cannot be read. */
            }
        }
    }

    private Optional<String> attempt(
            StoreSession session, Roles roles, Submission submission, Supplier<CycleStatus> standing) {
        ConfinedSite site = new ConfinedSite(
                session,
                () -> settings,
                InstantSource.fixed(now),
                standing,
                month -> new ChargebackService(settings, ports, Repositories.reading(session), DateRange.dayOf(now))
                        .of(month),
                Optional.empty());
        try {
            new SubmittedChange(site, roles, submission).make();
            return Optional.empty();
        } catch (BadInputException refusal) {
            return Optional.of(String.valueOf(refusal.getMessage()));
        } catch (UnavailableException failure) {
            if (now.isBefore(submission.at().plus(PATIENCE))) {
                throw new Postponed();
            }
            return Optional.of(failure.reason());
        }
    }

    private static final class Postponed extends RuntimeException {
        private static final long serialVersionUID = 1;
    }
}
