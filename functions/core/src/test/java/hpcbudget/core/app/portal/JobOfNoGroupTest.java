package hpcbudget.core.app.portal;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.Actor;
import hpcbudget.core.app.service.UsageService;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.HeldJobs;
import hpcbudget.core.store.EmptyStore;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;

class JobOfNoGroupTest {
    private static final LocalDate TODAY = LocalDate.of(2025, 3, 10);

    private final StoreSession session = EmptyStore.session();

    @Test
    void itsUsageIsShownToFinanceAndAdministratorsAlone() {
        Repositories store = new Repositories(session);
        Instant midnight = DateRange.startOf(TODAY);
        long start = midnight.getEpochSecond();
        JobAttempt job = new JobAttempt(
                "lab",
                "7",
                "7",
                "stray",
                "lee",
                "main",
                "normal",
                "COMPLETED",
                start,
                start,
                start + 60,
                60,
                JobAttempt.UNKNOWN,
                new Resources(4, 0, 0, 1, 4),
                "n1");
        store.jobs()
                .record(List.of(job), new JobPricer(RateCard.of(store.rates().read()), 1));
        store.cycles()
                .save(new CycleStatus(
                        midnight,
                        false,
                        List.of(),
                        List.of(),
                        null,
                        HeldJobs.UNKNOWN,
                        List.of(),
                        List.of(),
                        0,
                        List.of()));

        assertThat(jobsSeenBy(new Actor.Administrator(() -> "ada"))).containsExactly("7");
        assertThat(jobsSeenBy(new Actor.Person("fay", Set.of(), Set.of(), true)))
                .containsExactly("7");
        assertThat(jobsSeenBy(new Actor.Person("lee", Set.of(new GroupName("geo")), Set.of(), false)))
                .isEmpty();
    }

    private List<String> jobsSeenBy(Actor actor) {
        ConfinedSite site = new ConfinedSite(
                session,
                () -> {
                    throw new BadInputException("not configured");
                },
                null,
                null,
                null,
                Optional.empty());
        return new UsageService(site, actor)
                .usage(null, DateRange.of(TODAY), UsageService.By.JOB).stream()
                        .map(UsageService.Line::name)
                        .toList();
    }
}
