package hpcbudget.core.report.view;

import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.policy.freeze.Freeze;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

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
    public Optional<EmailSection> section(PolicyStatus status, Supplier<List<EmailSection.Bar>> bars) {
        return status instanceof Freeze
                ? Optional.of(EmailSection.of(
                        status.group() + ": frozen",
                        true,
                        "No new job starts until an administrator unfreezes the group."))
                : Optional.empty();
    }
}
