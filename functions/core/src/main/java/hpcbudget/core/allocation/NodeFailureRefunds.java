package hpcbudget.core.allocation;

import hpcbudget.core.entry.Bookkeeper;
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

/** Refunds the attempts that lost their nodes, which is also how a Spot interruption shows. */
public final class NodeFailureRefunds {
    /** Jobs that were submitted longer ago than this are left to a person. */
    private static final int DAYS_BACK = 60;

    private NodeFailureRefunds() {}

    public static void make(Session session, List<Allocation> allocations, Roster roster, Instant now) {
        LocalDate today = DateRange.dayOf(now);
        Map<GroupName, Allocation> current = Ledger.current(allocations, today);
        List<ChargedJob> failed =
                session.days(JobFile.NODE_FAILURES, new DateRange(today.minusDays(DAYS_BACK), today)).values().stream()
                        .flatMap(file -> file.jobs().stream())
                        .toList();
        Bookkeeper.Signature signature =
                new Bookkeeper.Signature("node-failures-" + now, now, "hpcbudget", "node failure or Spot interruption");
        new Bookkeeper(session, signature)
                .refund(
                        "jobs that lost their nodes",
                        failed,
                        account -> roster.withAccount(account)
                                .flatMap(group -> Optional.ofNullable(current.get(group.name()))
                                        .map(allocation -> new Balance(
                                                allocation,
                                                today,
                                                ServiceUnits.ZERO,
                                                ServiceUnits.ZERO,
                                                ServiceUnits.ZERO,
                                                ServiceUnits.ZERO))
                                        .filter(Balance::active)
                                        .map(balance -> balance.funds(group.account()))),
                        (funds, line) -> line.use().units().micros());
    }
}
