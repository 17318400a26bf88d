package hpcbudget.core.app.service;

import static java.util.stream.Collectors.groupingBy;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.ledger.AvailableBalance;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.ledger.EntryTotals;
import hpcbudget.core.ledger.LedgerService;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.policy.allocation.Allocation;
import hpcbudget.core.policy.allocation.AllocationLedger;
import hpcbudget.core.policy.allocation.AllocationStatus;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Refunds the attempts that lost their nodes, which is also how a Spot interruption shows. */
public final class NodeFailureRefunds {
    /** Jobs that were submitted longer ago than this are left to a person. */
    private static final int DAYS_BACK = EntryTotals.DAYS_OF_REFUNDS;

    private NodeFailureRefunds() {}

    /** Says whether it made any, after which the entries are out of date. */
    public static boolean make(
            Repositories store,
            Settings.Allocations allocations,
            GroupDirectory directory,
            Entries entries,
            Instant now) {
        LocalDate today = DateRange.dayOf(now);
        Map<GroupName, Allocation> current = AllocationLedger.current(allocations.rows(), today);
        Map<LocalDate, List<ChargedJob>> byLastDay =
                store.jobs().nodeFailures(new DateRange(today.minusDays(DAYS_BACK), today)).stream()
                        .collect(groupingBy(job -> DateRange.dayOf(job.attempt().ended())));
        boolean made = false;
        for (Map.Entry<LocalDate, List<ChargedJob>> failures : byLastDay.entrySet()) {
            LocalDate day = failures.getKey();
            List<ChargedJob> jobs = failures.getValue();
            Function<String, Optional<AvailableBalance>> balanceOf = account ->
                    directory.withAccount(account).flatMap(group -> balance(group, current.get(group.name()), day));
            // A late event runs at the last cycle's time, so the time alone would make a new refund pass for a retry.
            long earlier = jobs.stream()
                    .filter(job -> entries.refunded(job.attempt().key()))
                    .count();
            OptionalLong ended = jobs.stream()
                    .filter(job -> !entries.refunded(job.attempt().key())
                            && balanceOf.apply(job.payer()).isPresent())
                    .mapToLong(job -> job.attempt().ended())
                    .max();
            if (ended.isPresent()) {
                // Dated by the failure, so that which lapses it meets does not depend on when a cycle ran.
                LedgerService.EntryOrigin origin = new LedgerService.EntryOrigin(
                        "node-failures-" + day + "-" + now + "-" + earlier,
                        Instant.ofEpochSecond(ended.getAsLong()),
                        "hpcbudget",
                        "node failure or Spot interruption");
                made |= new LedgerService(store.entries(), origin)
                        .refund(
                                "jobs that lost their nodes",
                                jobs,
                                balanceOf,
                                (balance, job, line) -> line.use().units().micros())
                        .isPresent();
            }
        }
        return made;
    }

    private static Optional<AvailableBalance> balance(Group group, @Nullable Allocation allocation, LocalDate day) {
        return Optional.ofNullable(allocation)
                .map(terms -> new AllocationStatus(
                        terms, day, ServiceUnits.ZERO, ServiceUnits.ZERO, ServiceUnits.ZERO, ServiceUnits.ZERO))
                .flatMap(status -> status.openBalance(group.account()));
    }
}
