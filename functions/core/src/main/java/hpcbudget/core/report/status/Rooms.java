package hpcbudget.core.report.status;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmAccount;
import hpcbudget.core.cluster.Tres;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads the limits that bind each account's jobs out of a cluster, and takes running jobs from them. */
final class Rooms {
    private static final List<String> RESOURCES = List.of("cpu", "node", Tres.GPU, "billing");

    private final ClusterSnapshot cluster;
    /** By their account and each above it. */
    private final Map<String, List<QueuedJob>> running;

    private final Map<String, List<Room>> ofAccounts = new HashMap<>();
    private final Map<String, List<Room>> binding = new HashMap<>();

    Rooms(ClusterSnapshot cluster) {
        this.cluster = cluster;
        this.running = cluster.jobsUnderEachAccount(job -> !job.pending());
    }

    /** Those of its users, its own, those above it, and those of each QOS that it has. */
    List<Room> binding(String name) {
        return binding.computeIfAbsent(
                name,
                unused -> cluster.account(name)
                        .filter(account -> cluster.config().enforcesLimits())
                        .map(account -> Stream.of(
                                        ofUsers(account),
                                        cluster.lineage(name).stream().flatMap(above -> ofAccount(above).stream()),
                                        ofQos(account),
                                        wall(name).stream())
                                .flatMap(rooms -> rooms)
                                .toList())
                        .orElse(List.of()));
    }

    /** A running job beneath the account that has no time limit, for which Slurm sets all of its minutes aside. */
    Optional<QueuedJob> endless(String account) {
        return runningUnder(account).filter(job -> job.minutesLeft().isEmpty()).findFirst();
    }

    private Stream<Room> ofUsers(SlurmAccount account) {
        return account.members().stream().flatMap(member -> {
            Supplier<Stream<QueuedJob>> jobs =
                    () -> runningIn(account).filter(job -> job.user().equals(member.user()));
            return Stream.concat(
                    counts(Room.Scope.USER, member.user(), member.group(), jobs),
                    minutes(Room.Scope.USER, member.user(), member.minutes(), member.counted(), jobs));
        });
    }

    private List<Room> ofAccount(String name) {
        return ofAccounts.computeIfAbsent(
                name,
                unused -> cluster.account(name).stream()
                        .flatMap(account -> Stream.concat(
                                counts(Room.Scope.ACCOUNT, name, account.group(), () -> runningUnder(name)),
                                minutes(
                                        Room.Scope.ACCOUNT,
                                        name,
                                        account.minutes(),
                                        account.counted(),
                                        () -> runningUnder(name))))
                        .toList());
    }

    /** Only the nearest MaxWall counts. */
    private Optional<Room> wall(String account) {
        return cluster.lineage(account).stream()
                .flatMap(name -> Stream.ofNullable(cluster.times().walls().get(name))
                        .map(most -> new Room(Room.Scope.ACCOUNT, name, Room.WALL, false, most, most)))
                .findFirst();
    }

    private Stream<Room> ofQos(SlurmAccount account) {
        String byDefault = !account.defaultQos().isEmpty()
                ? account.defaultQos()
                : account.qos().size() == 1 ? account.qos().iterator().next() : "normal";
        return account.qos().stream()
                .sorted()
                .flatMap(name -> Stream.ofNullable(cluster.qos().get(name)))
                .flatMap(qos -> counts(
                        qos.name().equals(byDefault) ? Room.Scope.DEFAULT_QOS : Room.Scope.OTHER_QOS,
                        qos.name(),
                        qos.perAccount(),
                        () -> runningIn(account).filter(job -> job.qos().equals(qos.name()))));
    }

    private static Stream<Room> counts(Room.Scope scope, String holder, Tres limits, Supplier<Stream<QueuedJob>> jobs) {
        return limited(limits).map(resource -> {
            long most = limits.get(resource).limit();
            return new Room(scope, holder, resource, false, most, Math.max(0, most - held(jobs, resource, false)));
        });
    }

    /** Without {@code safe}, Slurm holds a job only once the minutes are gone. */
    private Stream<Room> minutes(
            Room.Scope scope, String holder, Tres limits, Tres counted, Supplier<Stream<QueuedJob>> jobs) {
        return limited(limits)
                .map(resource -> {
                    long most = limits.get(resource).limit() - counted.amount(resource);
                    return most <= 0
                            ? new Room(scope, holder, resource, true, -1, -1)
                            : new Room(
                                    scope,
                                    holder,
                                    resource,
                                    true,
                                    most,
                                    Math.max(0, most - held(jobs, resource, true)));
                })
                .filter(room -> room.left() < 0 || cluster.config().safe());
    }

    private static Stream<String> limited(Tres limits) {
        return RESOURCES.stream().filter(resource -> limits.get(resource).limit() < Long.MAX_VALUE);
    }

    private static long held(Supplier<Stream<QueuedJob>> jobs, String resource, boolean minutes) {
        return jobs.get()
                .mapToLong(job -> JobDemand.of(job).weight(resource, minutes))
                .sum();
    }

    private Stream<QueuedJob> runningIn(SlurmAccount account) {
        return runningUnder(account.name()).filter(job -> job.account().equals(account.name()));
    }

    private Stream<QueuedJob> runningUnder(String account) {
        return running.getOrDefault(account, List.of()).stream();
    }
}
