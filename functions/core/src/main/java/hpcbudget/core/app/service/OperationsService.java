package hpcbudget.core.app.service;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.doctor.RateDraft;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.repository.Rewind;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ProblemKeys;
import hpcbudget.core.common.Text;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.AuditEvent;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** An administrator's work on the installation itself. */
public record OperationsService(Site site, Actor actor) {
    public OperationsService {
        actor.requireAdministrator("work on the installation");
    }

    public CycleStatus run(Optional<Instant> at, boolean dryRun) {
        return site.run(at, dryRun);
    }

    /** Takes a store whose last cycle ran with a clock that was ahead back to the present, and runs a cycle. */
    public CycleStatus rewind(Reason reason) {
        List<Problem> problems = site.run(Optional.empty(), true).problems();
        if (problems.stream().noneMatch(problem -> problem.key().equals(ProblemKeys.STORE_AHEAD))) {
            throw new BadInputException(problems.stream()
                    .filter(problem -> problem.key().equals(ProblemKeys.CLOCKS_DIFFER))
                    .map(Problem::message)
                    .findFirst()
                    .orElse("the store is not ahead of the clock, so there is nothing to rewind"));
        }
        try (Repositories store = site.lease()) {
            Instant from = store.cycles().marker().orElseThrow().at();
            new Rewind(store)
                    .to(new AuditEvent(
                            site.clock().instant(),
                            actor.name(),
                            "rewind from " + from + " (" + Text.oneLine(reason.text()) + ")"));
        }
        return site.run(Optional.empty(), false);
    }

    public List<Check> examine() {
        List<String> others = site.cluster().stream()
                .flatMap(chosen -> site.settings().clusterNames().stream().filter(name -> !name.equals(chosen)))
                .toList();
        return site.examine().stream()
                .filter(check -> others.stream().noneMatch(check::isOf))
                .toList();
    }

    public RateDraft draftRates() {
        return site.draftRates();
    }

    public CycleStatus resetResizing(Optional<Instant> at) {
        List<String> names = site.settings().clusters().stream()
                .filter(each -> each.resize().isPresent()
                        && site.cluster().orElse(each.name()).equals(each.name()))
                .map(Settings.Cluster::name)
                .toList();
        if (names.isEmpty()) {
            throw new BadInputException("the configuration has no resize section, so there is nothing to reset");
        }
        try (Repositories store = site.lease()) {
            ClusterRegister register = store.clusters().read();
            names.stream()
                    .map(register::keyOf)
                    .distinct()
                    .forEach(key -> store.on(key).resize().reset(actor.name(), site.now(at)));
        }
        return site.run(at, false);
    }

    /** Adds the weeks that are not on record, and says how many those were. */
    public int importHistory(String file, List<WeeklyDecisions> weeks, Instant now) {
        for (WeeklyDecisions week : weeks) {
            if (week.monday().isAfter(DateRange.dayOf(now).plusDays(1))) {
                throw new BadInputException(file + ": the week of " + week.monday()
                        + " has not begun, so it is no history; correct its date");
            }
        }
        try (Repositories store = site.lease()) {
            return store.decisions().addMissing(weeks, actor.name(), now);
        }
    }
}
