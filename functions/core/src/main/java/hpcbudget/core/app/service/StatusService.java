package hpcbudget.core.app.service;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.report.finance.SpendReport;
import hpcbudget.core.report.finance.WeekOfGroup;
import hpcbudget.core.report.status.CycleStatus;
import java.util.List;

/** What the last cycle found, and what it decided in earlier weeks. */
public record StatusService(Site site, Actor actor) {
    public CycleStatus status() {
        return visible(site.read().cycles().lastCycle());
    }

    public CycleStatus status(String group) {
        CycleStatus status = site.read().cycles().lastCycle();
        return status.only(List.of(actor.find(status, group)));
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

    CycleStatus visible(CycleStatus status) {
        return actor instanceof Actor.Administrator
                ? status
                : status.only(status.groups().stream()
                        .filter(each -> actor.sees(each.group().name()))
                        .toList());
    }
}
