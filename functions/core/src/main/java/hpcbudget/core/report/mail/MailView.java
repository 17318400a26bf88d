package hpcbudget.core.report.mail;

import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.report.status.CycleStatus;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;

/** What one policy says by mail. */
public interface MailView {
    /** Its section of the weekly mail, if the status is its own. The bars show the group's last weeks. */
    default Optional<EmailSection> section(PolicyStatus status, Supplier<List<EmailSection.Bar>> bars) {
        return Optional.empty();
    }

    /** What people should hear without waiting for the weekly mail. */
    default List<Notice> alerts(MailRules rules, CycleStatus status, GroupSections sections) {
        return List.of();
    }
}
