package hpcbudget.core.report.mail;

import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What one policy says by mail. */
public interface MailView {
    /** The bars under the group's figures, if the group is its own. The weeks are the last few, each against its own budget. */
    default List<EmailSection.Bar> bars(GroupStatus group, Supplier<List<EmailSection.Bar>> weeks) {
        return List.of();
    }

    /** A further paragraph of the group's mail, if the status is its own. */
    default Optional<EmailSection> section(PolicyStatus status) {
        return Optional.empty();
    }

    /** What people should hear without waiting for the weekly mail. */
    default List<Notice> alerts(MailRules rules, CycleStatus status, GroupSections sections) {
        return List.of();
    }
}
