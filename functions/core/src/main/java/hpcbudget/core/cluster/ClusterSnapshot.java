package hpcbudget.core.cluster;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * The cluster at one moment.
 *
 * @param comments the {@code AdminComment} of each job that has one
 * @param recentUse who ran jobs lately; gathered only while limits are not enforced, and if Slurm answers in time
 */
public record ClusterSnapshot(
        SlurmConfig config,
        Map<String, SlurmAccount> accounts,
        Map<String, Qos> qos,
        List<Partition> partitions,
        List<Node> nodes,
        List<QueuedJob> queue,
        Map<Long, String> comments,
        Fleet fleet,
        Optional<Set<RecentUser>> recentUse,
        HeadNodeState headNode,
        TimeRules times,
        Reading reading) {
    /**
     * How the cluster was read.
     *
     * @param clock the time by slurmctld's own clock, if it gave one
     * @param unreadable the lines of Slurm's output that made no sense, and are left out
     */
    public record Reading(Optional<Instant> clock, List<String> unreadable) {
        /** Of a cluster that is only imagined. */
        public static final Reading NONE = new Reading(Optional.empty(), List.of());
    }

    /** A user, and the account and QOS that they ran under, either of which may be empty. */
    public record RecentUser(String user, String account, String qos) {}

    /** Nothing if the target cannot be ours: it does not exist, it is the site's own, someone else has stopped it, or its value could not be put back. */
    public Optional<SlurmValue> valueOf(SlurmTarget target) {
        return switch (target.field()) {
            case ACCOUNT ->
                Optional.of(new SlurmValue(
                        account(target.object()).map(SlurmAccount::parent).orElse("")));
            case ASSOCIATION ->
                Optional.of(
                        target.association()
                                        .flatMap(own ->
                                                account(own.account()).flatMap(account -> account.spelling(own.user())))
                                        .isPresent()
                                ? SlurmValue.PRESENT
                                : SlurmValue.UNSET);
            case ACCOUNT_CPUS, ACCOUNT_NODES, ACCOUNT_GPUS ->
                account(target.object())
                        .map(account -> account.group().get(target.field().resource()));
            case ACCOUNT_NODE_MINUTES, ACCOUNT_CPU_MINUTES, ACCOUNT_BILLING_MINUTES, ACCOUNT_GPU_MINUTES ->
                account(target.object())
                        .map(account -> account.minutes().get(target.field().resource()));
            case ACCOUNT_MAX_WALL -> account(target.object()).map(account -> times.wall(account.name()));
            case ACCOUNT_QOS ->
                account(target.object()).map(SlurmAccount::ownQos).filter(SlurmValue::hasPlainNames);
            case QOS -> ofOurQos(target.object(), ours -> ours.definition().orElseThrow());
            case QOS_PREEMPTS -> ofOurQos(target.object(), this::preemptedLevels);
            case USER_CPUS, USER_NODES ->
                member(target).map(member -> member.group().get(target.field().resource()));
            case USER_CPU_MINUTES, USER_BILLING_MINUTES, USER_NODE_MINUTES, USER_GPU_MINUTES ->
                member(target).map(member -> member.minutes().get(target.field().resource()));
            case QOS_NODES -> ofOurQos(target.object(), ours -> ours.group().get("node"));
            case PARTITION_QOS ->
                partitions.stream()
                        .filter(partition -> partition.name().equals(target.object()))
                        .map(Partition::qos)
                        .filter(name -> name.isEmpty() || name.equals(headNode.ceiling()))
                        .map(SlurmValue::new)
                        .findFirst();
            case PARTITION_STATE ->
                Optional.ofNullable(fleet.queues().get(target.object()))
                        .map(Fleet.Queue::state)
                        .filter(Set.of("UP", "DOWN")::contains)
                        .map(SlurmValue::new);
        };
    }

    /** What Slurm has counted against a limit on minutes. Against any other, nothing is. */
    public long counted(SlurmTarget target) {
        Optional<Tres> counted = target.field().owner() == SlurmField.Owner.USER
                ? member(target).map(SlurmAccount.Member::counted)
                : account(target.object()).map(SlurmAccount::counted);
        return target.field().isMinutes()
                ? counted.orElse(Tres.NONE).amount(target.field().resource())
                : 0;
    }

    private Optional<SlurmAccount.Member> member(SlurmTarget target) {
        return target.association()
                .flatMap(own -> account(own.account()).flatMap(account -> account.member(own.user())));
    }

    public ClusterSnapshot withAccounts(Map<String, SlurmAccount> others) {
        return new ClusterSnapshot(
                config, others, qos, partitions, nodes, queue, comments, fleet, recentUse, headNode, times, reading);
    }

    public Optional<SlurmAccount> account(String name) {
        return Optional.ofNullable(accounts.get(name));
    }

    /** An account and those above it, from the bottom up. */
    public List<String> lineage(String account) {
        List<String> names = new ArrayList<>();
        for (SlurmAccount each = accounts.get(account);
                each != null && !names.contains(each.name());
                each = accounts.get(each.parent())) {
            names.add(each.name());
        }
        return names;
    }

    /** The jobs in the queue that pass a test, by their account and each above it. */
    public Map<String, List<QueuedJob>> jobsUnderEachAccount(Predicate<QueuedJob> wanted) {
        Map<String, List<QueuedJob>> jobs = new HashMap<>();
        queue.stream()
                .filter(wanted)
                .forEach(job -> lineage(job.account())
                        .forEach(account -> jobs.computeIfAbsent(account, unused -> new ArrayList<>())
                                .add(job)));
        return jobs;
    }

    /** Newer versions of Slurm admit the children of an allowed account, and ignore a list that names no account of theirs, so this errs toward yes. */
    public boolean admits(Partition partition, String account) {
        Set<String> allowed = partition.allowAccounts();
        return allowed.isEmpty()
                ? !partition.denyAccounts().contains(account)
                : allowed.stream().noneMatch(accounts::containsKey) || !Collections.disjoint(allowed, lineage(account));
    }

    public List<Node> nodesOf(Partition partition) {
        return nodes.stream()
                .filter(node -> node.partitions().contains(partition.name()))
                .toList();
    }

    public List<Partition> partitionsFor(String account) {
        return partitions.stream()
                .filter(partition -> admits(partition, account))
                .toList();
    }

    /** Whether it cannot be taken away yet: a QOS that a job, a partition or another cluster still has, or that Slurm's configuration names, or an account or association that is still needed. */
    public boolean inUse(SlurmTarget target) {
        if (isShared(target)) {
            return true;
        }
        if (target.field().isProvisioned()) {
            return new MadeAssociations(this).mustStay(target);
        }
        return target.field() == SlurmField.QOS
                && Stream.of(
                                queue.stream().flatMap(job -> job.allQos().stream()),
                                partitions.stream().map(Partition::qos),
                                headNode.configuredQos().stream())
                        .flatMap(names -> names)
                        .anyMatch(target.object()::equals);
    }

    /** Whether it is part of one of our QOS that another cluster in the same slurmdbd uses too. */
    public boolean isShared(SlurmTarget target) {
        return target.field().owner() == SlurmField.Owner.QOS
                && headNode.qosOfOthers().contains(target.object());
    }

    private Optional<SlurmValue> ofOurQos(String name, Function<Qos, SlurmValue> part) {
        Qos found = qos.get(name);
        return found == null
                ? Optional.of(SlurmValue.UNSET)
                : found.definition().map(ours -> part.apply(found));
    }

    /** What a target held before it was first changed from here, which is the site's own setting. */
    public SlurmValue siteValue(SlurmTarget target) {
        return Optional.ofNullable(headNode.originals().get(target))
                .or(() -> valueOf(target))
                .orElse(SlurmValue.UNSET);
    }

    /** Whether a {@code MaxWall} would end no job: it becomes the time limit of a job that gave none, unless the partition has a default. */
    public boolean canTakeMaxWall(String account) {
        return partitionsFor(account).stream()
                .allMatch(partition -> times.withDefaultTime().contains(partition.name()));
    }

    /** The site may add QOS of its own to those that a level preempts. They are no part of the value. */
    private SlurmValue preemptedLevels(Qos level) {
        return new SlurmValue(Stream.of(level.preempts().text().split(",", -1))
                .filter(name -> Optional.ofNullable(qos.get(name))
                        .flatMap(Qos::definition)
                        .isPresent())
                .collect(joining(",")));
    }
}
