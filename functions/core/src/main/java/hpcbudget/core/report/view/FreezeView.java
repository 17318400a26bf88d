package hpcbudget.core.report.view;

import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.policy.freeze.Freeze;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import hpcbudget.core.report.status.Outlook;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** The words for a frozen group. */
public final class FreezeView implements PolicyView {
    @Override
    public Optional<Explanation> explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        return limit.source().equals(LimitSource.FREEZE)
                ? Optional.of(new Explanation(
                        group.group().name() + " is frozen",
                        "when it is unfrozen",
                        Explanation.command("unfreeze", group)))
                : Optional.empty();
    }

    @Override
    public Optional<Outlook> outlook(GroupStatus group, Spend spend, LocalDate today) {
        return group.under(Freeze.class)
                .map(freeze -> new Outlook(
                        GroupSummary.Standing.FROZEN,
                        "",
                        "Ask the administrator to unfreeze it",
                        List.of(),
                        Optional.empty(),
                        List.of()));
    }
}
