package hpcbudget.core.app.service;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.policy.funds.MembersStatus;
import hpcbudget.core.report.finance.SpendReport;
import hpcbudget.core.report.finance.WeekOfGroup;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.util.List;
import java.util.Optional;

/** What the last cycle found, and what it decided in earlier weeks. */
public record StatusService(Site site, Actor actor) {
    public CycleStatus status() {
        return visible(lastCycle());
    }

    public CycleStatus status(String group) {
        CycleStatus status = lastCycle();
        return status.only(List.of(visibleTo(actor, actor.find(status, group))));
    }

    public List<WeeklyDecisions> history() {
        return site.read().decisions().allWeeks().stream()
                .map(week -> new WeeklyDecisions(
                        week.monday(),
                        week.decisions().stream()
                                .filter(each -> actor.sees(each.limit().group()))
                                .toList()))
                .toList();
    }

    public List<WeekOfGroup> weekByWeek() {
        return SpendReportService.weekByWeek(site.settings(), site.read(), status());
    }

    /** The groups of which {@link #history} says nothing. */
    public long withoutCoreLimit() {
        return site.read().cycles().status().map(this::visible).stream()
                .flatMap(status -> status.groups().stream())
                .filter(group -> group.group().policy() != PolicyType.CORE_LIMIT)
                .count();
    }

    public SpendReport report() {
        Repositories store = site.read();
        actor.requireAdministrator("see the site's report");
        return SpendReportService.of(site.settings(), store, store.cycles().lastCycle());
    }

    private CycleStatus lastCycle() {
        return ofCluster(site.read().cycles().lastCycle());
    }

    CycleStatus ofCluster(CycleStatus status) {
        return site.cluster().map(status::on).orElse(status);
    }

    CycleStatus visible(CycleStatus status) {
        return actor instanceof Actor.Administrator
                ? status
                : status.only(status.groups().stream()
                        .filter(each -> actor.sees(each.group().name()))
                        .map(each -> visibleTo(actor, each))
                        .toList());
    }

    /** A member sees the group's totals, and of its members only themselves. */
    public static GroupStatus visibleTo(Actor actor, GroupStatus status) {
        GroupName group = status.group().name();
        return new GroupStatus(
                status.group(),
                status.current(),
                status.statuses().stream()
                        .map(each -> each instanceof MembersStatus members
                                ? members.only(user -> actor.sees(group, user))
                                : each)
                        .toList(),
                status.limits().stream()
                        .filter(limit -> limit.proposal()
                                .target()
                                .user()
                                .map(user -> actor.sees(group, user))
                                .orElse(true))
                        .toList(),
                status.protection(),
                status.summary());
    }

    /** The groups that have funds, or one of them. */
    public List<GroupStatus> funds(Optional<String> group) {
        List<GroupStatus> groups =
                group.map(this::status).orElseGet(this::status).groups();
        if (group.isPresent()
                && !site.settings().funds().has(groups.get(0).group().name())) {
            throw new BadInputException(groups.get(0).group().name()
                    + " has no funds; add a row for it to the sheet that the key funds names");
        }
        return groups.stream()
                .filter(each -> each.under(FundsStatus.class).isPresent())
                .toList();
    }
}
