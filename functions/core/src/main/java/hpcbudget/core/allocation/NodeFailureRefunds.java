package hpcbudget.core.allocation;

import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.charging.JobAttempt;
import hpcbudget.core.entry.Bookkeeper;
import hpcbudget.core.entry.Entries;
import hpcbudget.core.entry.Funds;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Roster;
import hpcbudget.core.store.Session;
import hpcbudget.core.usage.ChargedJob;
import hpcbudget.core.usage.JobFile;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.GroupName;
import hpcbudget.core.value.ServiceUnits;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Refunds the attempts that lost their nodes, which is also how a Spot interruption shows. */
public final class NodeFailureRefunds {
    /** Jobs that were submitted longer ago than this are left to a person. */
    private static final int DAYS_BACK = 60;

    private NodeFailureRefunds() {}

    public static void make(Session session, List<Allocation> allocations, Roster roster, Instant now) {
        LocalDate today = DateRange.dayOf(now);
        Map<GroupName, Allocation> current = Ledger.current(allocations, today);
        Map<LocalDate, List<ChargedJob>> byLastDay =
                session.days(JobFile.NODE_FAILURES, new DateRange(today.minusDays(DAYS_BACK), today)).values().stream()
                        .flatMap(file -> file.jobs().stream())
                        .collect(
                                groupingBy(job -> JobAttempt.dayOf(job.attempt().ended())));
        Entries entries = Entries.read(session);
        byLastDay.forEach((day, jobs) -> {
            Function<String, Optional<Funds>> fundsOf = account ->
                    roster.withAccount(account).flatMap(group -> funds(group, current.get(group.name()), day));
            // A late event runs at the last cycle's time, so the time alone would make a new refund pass for a retry.
            long earlier = jobs.stream()
                    .filter(job -> entries.refunded(job.attempt().key()))
                    .count();
            jobs.stream()
                    .filter(job -> !entries.refunded(job.attempt().key())
                            && fundsOf.apply(job.payer()).isPresent())
                    .mapToLong(job -> job.attempt().ended())
                    .max()
                    .ifPresent(ended -> {
                        // Dated by the failure, so that which lapses it meets does not depend on when a cycle ran.
                        Bookkeeper.Signature signature = new Bookkeeper.Signature(
                                "node-failures-" + day + "-" + now + "-" + earlier,
                                Instant.ofEpochSecond(ended),
                                "hpcbudget",
                                "node failure or Spot interruption");
                        new Bookkeeper(session, signature)
                                .refund(
                                        "jobs that lost their nodes",
                                        jobs,
                                        fundsOf,
                                        (funds, line) -> line.use().units().micros());
                    });
        });
    }

    private static Optional<Funds> funds(Group group, @Nullable Allocation allocation, LocalDate day) {
        return Optional.ofNullable(allocation)
                .map(terms -> new Balance(
                        terms, day, ServiceUnits.ZERO, ServiceUnits.ZERO, ServiceUnits.ZERO, ServiceUnits.ZERO))
                .filter(Balance::active)
                .map(balance -> balance.funds(group.account()));
    }
}
