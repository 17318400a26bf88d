package hpcbudget.core.app.portal;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.JobCostService;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.Membership;
import hpcbudget.core.metering.bill.Cost;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.history.JobCosts;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.report.page.GroupJobs;
import hpcbudget.core.report.status.CycleStatus;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Collects each group's latest jobs with their cost, and those that wait. */
final class LatestJobs {
    /** Earlier days are left unread once this many jobs have been, which bounds the work of a cycle on a busy site. */
    private static final int MOST_READ = 200_000;

    private static final int MOST_FOR_A_GROUP = 3_000;

    private record Chosen(GroupName group, ChargedJob job) {}

    private final Repositories store;
    private final CycleStatus status;
    private final GroupDirectory groups;
    private final Departments departments;
    private final JobCosts costs;
    private final ClusterRegister clusters;
    private final List<Chosen> chosen = new ArrayList<>();
    private final Map<GroupName, Integer> ofGroup = new HashMap<>();
    private final Map<Membership, Integer> ofUser = new HashMap<>();
    private final Set<JobAttempt.Key> seen = new HashSet<>();

    LatestJobs(Settings settings, Repositories store, CycleStatus status) {
        this.store = store;
        this.status = status;
        this.groups = status.directory();
        this.departments = settings.departments(status.today());
        this.clusters = store.clusters().read();
        this.costs = JobCostService.costs(settings, store, status);
    }

    Map<GroupName, GroupJobs> byGroup(DateRange days) {
        for (LocalDate day = days.last(); days.contains(day) && seen.size() < MOST_READ; day = day.minusDays(1)) {
            chooseFrom(day);
        }
        // Costs are read a filed day at a time, and jobs do not start in that order.
        Map<GroupName, List<GroupJobs.Started>> started = chosen.stream()
                .sorted(comparing(each -> each.job().attempt().filedUnder()))
                .collect(groupingBy(Chosen::group, mapping(each -> started(each.job()), toList())));
        Map<GroupName, List<GroupJobs.Waiting>> waiting = new HashMap<>();
        status.queues()
                .waiting()
                .forEach(job -> groups.withAccount(job.account())
                        .ifPresent(group -> waiting.computeIfAbsent(group.name(), unused -> new ArrayList<>())
                                .add(new GroupJobs.Waiting(
                                        job.id(),
                                        job.user(),
                                        job.submit(),
                                        GroupPageService.withoutName(
                                                departments.parentOf(group).map(Group::name), job.sentence())))));
        return Stream.concat(started.keySet().stream(), waiting.keySet().stream())
                .distinct()
                .collect(toMap(
                        name -> name,
                        name -> new GroupJobs(
                                started.getOrDefault(name, List.of()).stream()
                                        .sorted(comparing(GroupJobs.Started::start)
                                                .reversed())
                                        .toList(),
                                waiting.getOrDefault(name, List.of()))));
    }

    private void chooseFrom(LocalDate day) {
        List<ChargedJob> jobs = new ArrayList<>();
        store.jobs().visitShardsOn(new DateRange(day, day), job -> {
            if (job.lines().stream().anyMatch(line -> line.day().equals(day))
                    && seen.add(job.attempt().key())) {
                jobs.add(job);
            }
        });
        jobs.sort(comparing((ChargedJob job) -> job.attempt().began()).reversed());
        for (ChargedJob job : jobs) {
            groups.withAccount(job.payer())
                    .map(Group::name)
                    .filter(group ->
                            ofUser.merge(new Membership(group, job.attempt().user()), 1, Integer::sum)
                                            <= GroupJobs.MOST_FOR_A_USER
                                    && ofGroup.merge(group, 1, Integer::sum) <= MOST_FOR_A_GROUP)
                    .ifPresent(group -> chosen.add(new Chosen(group, job)));
        }
    }

    private GroupJobs.Started started(ChargedJob charged) {
        JobAttempt job = charged.attempt();
        Cost cost = costs.of(charged);
        return new GroupJobs.Started(
                job.id(),
                clusters.label(job.clusterKey()),
                job.user(),
                job.partition(),
                job.state(),
                Instant.ofEpochSecond(job.began()),
                charged.total().coreHours(),
                cost.known().orElse(null),
                cost.basis().label());
    }
}
