package hpcbudget.core.app.portal;

import static java.util.Comparator.comparing;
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

    private final Repositories store;
    private final CycleStatus status;
    private final GroupDirectory groups;
    private final Departments departments;
    private final JobCosts costs;
    private final ClusterRegister clusters;
    private final Map<GroupName, List<GroupJobs.Started>> started = new HashMap<>();
    private final Map<Membership, Integer> counts = new HashMap<>();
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
            List<ChargedJob> jobs = new ArrayList<>();
            store.jobs().visit(new DateRange(day, day), job -> {
                if (seen.add(job.attempt().key())) {
                    jobs.add(job);
                }
            });
            jobs.stream()
                    .sorted(comparing((ChargedJob job) -> job.attempt().began()).reversed())
                    .forEach(job -> groups.withAccount(job.payer()).ifPresent(group -> add(group.name(), job)));
        }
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

    private void add(GroupName group, ChargedJob charged) {
        JobAttempt job = charged.attempt();
        List<GroupJobs.Started> own = started.computeIfAbsent(group, unused -> new ArrayList<>());
        if (own.size() < MOST_FOR_A_GROUP
                && counts.merge(new Membership(group, job.user()), 1, Integer::sum) <= GroupJobs.MOST_FOR_A_USER) {
            Cost cost = costs.of(charged);
            own.add(new GroupJobs.Started(
                    job.id(),
                    clusters.clusters().size() > 1 ? clusters.nameOf(job.clusterKey()) : "",
                    job.user(),
                    job.partition(),
                    job.state(),
                    Instant.ofEpochSecond(job.began()),
                    charged.total().coreHours(),
                    cost.known().orElse(null),
                    cost.basis().label()));
        }
    }
}
