package hpcbudget.core.app.service;

import hpcbudget.core.app.Policies;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.PartitionDefaults;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.report.status.ClusterStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.HeldJobs;
import hpcbudget.core.report.status.JobQuote;
import hpcbudget.core.report.status.StatusWording;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Says what holds jobs back, and what would hold back one that is yet to be submitted. */
public record ExplainService(Site site, Actor actor) {
    /** The limits that hold a job or a group back, as of a cycle. */
    public record Reasons(
            CycleStatus status,
            boolean ofJob,
            String name,
            List<Explanation> limits,
            List<String> arithmetic,
            List<Long> waitingJobs) {}

    /** What a job would cost a group, if that is known, and the limits that it would wait for. */
    public record Quote(Instant asOf, Group group, Optional<Money> cost, List<Explanation> obstacles) {}

    /** The subject is a job's number, an array's task such as {@code 18_4}, or a group's name. */
    public Reasons explain(String subject) {
        return explain(site.read().cycles().lastCycle(), subject);
    }

    /** Asks the cluster, with a dry run. */
    public Reasons explainNow(String subject, Optional<Instant> at) {
        actor.requireAdministrator("ask the cluster");
        return explain(site.run(at, true), subject);
    }

    /** As of the last cycle that saw the cluster. */
    public List<PartitionDefaults> partitions() {
        Repositories store = site.read();
        return site.cluster().map(store::on).orElse(store).partitions().defaults();
    }

    /** The group is named by its account or a fund's, or by its name. */
    public Quote quote(String account, JobQuote job) {
        CycleStatus status = new StatusService(site, actor).status();
        String typed = account.toLowerCase(Locale.ROOT);
        GroupStatus group = status.groups().stream()
                .filter(each -> each.accounts().contains(typed)
                        || each.under(FundsStatus.class).stream()
                                .flatMap(funds -> funds.accounts().stream())
                                .anyMatch(own -> own.name().equals(typed)))
                .findFirst()
                .orElseGet(() -> actor.find(status, account));
        return new Quote(
                status.at(),
                group.group(),
                site.cluster()
                        .map(site.settings()::on)
                        .orElse(site.settings())
                        .cluster()
                        .usdPerUnit()
                        .map(price -> price.scaled(job.use().units(), ServiceUnits.ONE))
                        .or(() -> group.statuses().stream()
                                .flatMap(each -> each.priceOf(job.use().units()).stream())
                                .findFirst()),
                job.obstacles(
                        group.accounts().contains(typed)
                                ? typed
                                : group.group().account().name(),
                        withDepartment(status, group),
                        status.queues(),
                        wording()));
    }

    private Reasons explain(CycleStatus whole, String subject) {
        StatusService service = new StatusService(site, actor);
        CycleStatus status = service.visible(service.ofCluster(whole));
        return subject.matches("\\d{1,18}([_+](\\d{1,9}|\\[[\\d,:%.-]+]))?")
                        && status.directory().named(subject).isEmpty()
                ? ofJob(status, subject)
                : ofGroup(status, withDepartment(status, actor.find(status, subject)));
    }

    private Reasons ofJob(CycleStatus status, String id) {
        ClusterChoice.requireOne(
                id,
                status.clusters().stream()
                        .filter(cluster -> cluster.queues().waiting().stream().anyMatch(each -> each.goesBy(id)))
                        .map(ClusterStatus::name)
                        .toList());
        Optional<HeldJobs.Waiting> job = status.queues().waiting().stream()
                .filter(each -> each.goesBy(id))
                .findFirst();
        List<String> arithmetic = status.groups().stream()
                .filter(group -> job.filter(each -> group.accounts().contains(each.account()))
                        .isPresent())
                .flatMap(group -> arithmetic(withDepartment(status, group)).stream())
                .toList();
        return new Reasons(
                status,
                true,
                "Job " + id,
                job.map(HeldJobs.Waiting::limits).orElse(List.of()),
                arithmetic,
                job.map(HeldJobs.Waiting::id).stream().toList());
    }

    /** The limits that hold its jobs back; if none does, all that it and its department have. */
    private Reasons ofGroup(CycleStatus status, List<GroupStatus> lineage) {
        GroupStatus group = lineage.get(0);
        StatusWording wording = wording();
        Set<String> accounts = group.accounts();
        List<HeldJobs.Waiting> waiting = status.queues().waiting().stream()
                .filter(job -> accounts.contains(job.account()))
                .toList();
        Stream<Explanation> limits = waiting.isEmpty()
                ? lineage.stream()
                        .flatMap(each -> each.limits().stream()
                                .map(LimitStatus::proposal)
                                .filter(limit -> limit.target().field().isLimit()
                                        && limit.target().user().isEmpty())
                                .map(limit -> wording.explain(
                                        each, limit, limit.value().limit() == 0)))
                : waiting.stream().flatMap(job -> job.limits().stream());
        return new Reasons(
                status,
                false,
                group.group().name() + " (" + group.state()
                        + (group.group().enforced() ? ")" : ", so its own limits hold no job back)"),
                limits.distinct().toList(),
                arithmetic(lineage),
                waiting.stream().map(HeldJobs.Waiting::id).toList());
    }

    private static List<String> arithmetic(List<GroupStatus> lineage) {
        return Stream.concat(
                        lineage.get(0).arithmetic().stream(),
                        lineage.stream()
                                .skip(1)
                                .flatMap(parent -> parent.arithmetic().stream()
                                        .map(step ->
                                                "Department " + parent.group().name() + ": " + step)))
                .toList();
    }

    /** A group, then the department whose limits bind it too, if there is one. */
    private List<GroupStatus> withDepartment(CycleStatus status, GroupStatus group) {
        return Stream.concat(
                        Stream.of(group),
                        site.settings().parentOf(group.group().name(), status.today()).flatMap(status::group).stream())
                .toList();
    }

    private StatusWording wording() {
        return new Policies(site.settings(), site.read()).wording();
    }
}
