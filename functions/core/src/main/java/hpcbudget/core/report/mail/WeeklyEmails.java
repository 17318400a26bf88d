package hpcbudget.core.report.mail;

import static java.util.Comparator.comparing;

import hpcbudget.core.common.Dates;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Text;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One letter a week to each owner, for all of their groups, and at most one correction to it for each group. */
public final class WeeklyEmails {
    private static final int CORRECTION_PERCENT = 10;

    private final MailRules rules;
    private final GroupSections parts;

    public WeeklyEmails(MailRules rules, GroupSections parts) {
        this.rules = rules;
        this.parts = parts;
    }

    public List<Notice> notices(CycleStatus status, WeeklyDecisions thisWeek) {
        Map<EmailAddress, List<GroupStatus>> byOwner = new LinkedHashMap<>();
        for (GroupStatus group : status.groups()) {
            rules.recipients(group.group())
                    .forEach(owner -> byOwner.computeIfAbsent(owner, unused -> new ArrayList<>())
                            .add(group));
        }
        Map<GroupName, CoreLimit> first = thisWeek.firstLimits();
        List<Notice> notices = new ArrayList<>();
        byOwner.forEach((owner, groups) -> {
            if (groups.stream().anyMatch(GroupStatus::current)) {
                notices.add(weekly(owner, groups, status.week()));
            }
            for (GroupStatus group : groups) {
                correction(owner, group, first.get(group.group().name()), status.week())
                        .ifPresent(notices::add);
            }
        });
        return notices;
    }

    private Notice weekly(EmailAddress owner, List<GroupStatus> groups, LocalDate week) {
        List<EmailSection> sections = groups.stream()
                .map(parts::of)
                .sorted(comparing(own -> own.stream().noneMatch(EmailSection::alarming)))
                .flatMap(List::stream)
                .toList();
        List<GroupName> over = groups.stream()
                .filter(group -> group.current() && group.overBudget())
                .map(group -> group.group().name())
                .toList();
        String who = groups.size() == 1 ? groups.get(0).group().name().toString() : Text.count(groups.size(), "group");
        String verdict = over.isEmpty()
                ? "HPC budget for " + who
                : "Over budget: " + (over.size() > 3 ? Text.count(over.size(), "group") : Text.list(over));
        // An owner who was told that limits are only observed hears again when they begin to bind.
        boolean binding = groups.stream().anyMatch(group -> group.group().enforced());
        return new Notice(
                Notice.Kind.WEEKLY,
                week + (binding ? "/enforced" : ""),
                owner,
                verdict + ", week of " + Dates.full(week),
                sections);
    }

    /** Monday's bill is incomplete. If the rest of it costs a group a tenth of its cores, Monday's letter has become misleading. */
    private Optional<Notice> correction(
            EmailAddress owner, GroupStatus group, @Nullable CoreLimit first, LocalDate week) {
        CoreLimit now = group.coreLimit();
        if (first == null
                || now == null
                || !group.current()
                || !now.overspent()
                || now.limit().count() >= first.limit().count()
                || (first.overspent()
                        && now.limit().count() * 100 > first.limit().count() * (100 - CORRECTION_PERCENT))) {
            return Optional.empty();
        }
        return Optional.of(new Notice(
                Notice.Kind.WEEKLY,
                week + "/revised/" + now.group().folded(),
                owner,
                "Over budget: " + now.group() + ", limit revised from "
                        + first.limit().count() + " to " + now.limit(),
                parts.of(group)));
    }
}
