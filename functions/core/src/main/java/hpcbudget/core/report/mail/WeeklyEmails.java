package hpcbudget.core.report.mail;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One letter a week to each owner, for all of their groups. */
public final class WeeklyEmails {

    private final MailRules rules;
    private final GroupSections parts;

    public WeeklyEmails(MailRules rules, GroupSections parts) {
        this.rules = rules;
        this.parts = parts;
    }

    public List<Notice> notices(CycleStatus status) {
        Map<EmailAddress, List<GroupStatus>> byOwner = new LinkedHashMap<>();
        for (GroupStatus group : status.groups()) {
            rules.recipients(group.group())
                    .forEach(owner -> byOwner.computeIfAbsent(owner, unused -> new ArrayList<>())
                            .add(group));
        }

        List<Notice> notices = new ArrayList<>();
        byOwner.forEach((owner, groups) -> {
            if (groups.stream().anyMatch(GroupStatus::current)) {
                notices.add(weekly(owner, groups, status.week()));
            }
        });
        return notices;
    }

    private Notice weekly(EmailAddress owner, List<GroupStatus> groups, LocalDate week) {
        List<GroupStatus> worstFirst = groups.stream()
                .sorted(comparing(group -> group.requireSummary().standing()))
                .toList();
        List<EmailSection> sections =
                worstFirst.stream().map(parts::of).flatMap(List::stream).toList();
        GroupStatus worst =
                worstFirst.stream().filter(GroupStatus::current).findFirst().orElseThrow();
        String subject = (worst.overBudget() ? "Over budget: " : "HPC budget: ")
                + parts.sentence(worst)
                + (groups.size() == 1 ? "" : " (and " + Text.count(groups.size() - 1, "other group") + ")");
        // An owner who was told that limits are only observed hears again when they begin to bind.
        boolean binding = groups.stream().anyMatch(group -> group.group().enforced());
        return new Notice(Notice.Kind.WEEKLY, week + (binding ? "/enforced" : ""), owner, subject, sections);
    }
}
