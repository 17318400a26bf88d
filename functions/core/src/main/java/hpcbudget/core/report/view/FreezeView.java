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

/** The words for a group that is frozen or retired. */
public final class FreezeView implements PolicyView {
    @Override
    public Optional<Explanation> explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        if (!limit.source().equals(LimitSource.FREEZE)) {
            return Optional.empty();
        }
        return Optional.of(
                group.under(Freeze.class).filter(Freeze::retired).isPresent()
                        ? new Explanation(
                                group.group().name() + " is retired",
                                "only if the job moves to another account",
                                "its user, by submitting it under another group's account")
                        : new Explanation(
                                group.group().name() + " is frozen",
                                "when it is unfrozen",
                                Explanation.command("unfreeze", group)));
    }

    @Override
    public Optional<Outlook> outlook(GroupStatus group, Spend spend, LocalDate today) {
        return group.under(Freeze.class)
                .map(freeze -> new Outlook(
                        GroupSummary.Standing.FROZEN,
                        freeze.retired() ? " for good" : "",
                        freeze.retired()
                                ? "It is retired; submit jobs under another group"
                                : "Ask the administrator to unfreeze it",
                        List.of(),
                        Optional.empty(),
                        List.of()));
    }
}
