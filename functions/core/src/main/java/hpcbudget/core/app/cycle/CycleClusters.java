package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.doctor.Preconditions;
import hpcbudget.core.app.repository.CycleMarker;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.metering.machine.MachineClusters;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The clusters that a cycle works on.
 *
 * @param unlisted those that are on record and not retired, but are no longer in the configuration
 * @param doubtful those that are left out, because they came as another went
 */
record CycleClusters(ClusterRegister register, List<CycleCluster> all, List<String> unlisted, List<String> doubtful) {
    /** Asks every head node how its cluster stands. */
    static CycleClusters read(Settings settings, Ports ports, Repositories store, Trigger.Scope scope, Instant now) {
        ClusterRegister recorded = store.clusters().read();
        if (!settings.listsClusters() && recorded.hasSeveral()) {
            throw new BadInputException("the store has the jobs of the clusters " + Text.list(recorded.names())
                    + ", so the configuration must name its own under clusters, even if only one is left");
        }
        List<String> unlisted = recorded.names().stream()
                .filter(name -> settings.listsClusters()
                        && !settings.clusterNames().contains(name)
                        && !recorded.isRetired(name))
                .toList();
        // A cluster that comes as another goes may be the same one renamed, whose jobs would then be charged again.
        List<String> doubtful = settings.clusterNames().stream()
                .filter(name -> !unlisted.isEmpty() && recorded.named(name).isEmpty())
                .toList();
        List<Settings.Cluster> taken = settings.clusters().stream()
                .filter(each -> !doubtful.contains(each.name()))
                .toList();
        if (taken.isEmpty()) {
            throw new BadInputException("clusters: " + renamed(doubtful, unlisted));
        }
        ClusterRegister register =
                register(recorded, settings.listsClusters() ? taken : List.of(), DateRange.dayOf(now));
        List<CycleCluster> all = new SideBySide(ports.executor()).map(taken, each -> {
            ClusterKey key = register.keyOf(each.name());
            Ports own = ports.on(each.name());
            if (scope != Trigger.Scope.RESIZE) {
                SourceReader.announceJobs(own, store.on(key), now);
            }
            return new CycleCluster(
                    key,
                    register.isRetired(each.name()),
                    register.isReleased(each.name()) ? settings.on(each.name()).observing() : settings.on(each.name()),
                    own,
                    store.on(key),
                    ClusterReading.take(own));
        });
        return new CycleClusters(register, all, unlisted, doubtful);
    }

    /** Whether a limit has more than one cluster to go to, or one that must get none of it. */
    boolean share() {
        return all.size() + unlisted.size() > 1 || all.get(0).retired();
    }

    /** While one cluster agrees with the cycle's clock, those that do not are set aside, and stop only themselves. */
    CycleClusters withoutWrongClocks() {
        return all.stream()
                        .anyMatch(each ->
                                each.snapshot().isPresent() && each.wrongClock().isEmpty())
                ? with(all.stream()
                        .map(each -> each.wrongClock().map(each::setAside).orElse(each))
                        .toList())
                : this;
    }

    /** Why a cycle for that time must not run, if there is a reason. */
    Optional<Problem> refusal(Instant now, Optional<CycleMarker> last) {
        return all.stream()
                .flatMap(each -> each.preconditions().broken(each.snapshot(), last).stream())
                .findFirst()
                .or(() -> last.filter(marker -> all.stream().allMatch(CycleCluster::isUnreachable))
                        .flatMap(marker -> Preconditions.uncheckedStep(now, marker)));
    }

    /** A file names a cluster as the configuration does, and a stack as Slurm does. The record of jobs knows that name while a cluster is away. */
    MachineClusters machines() {
        Map<String, ClusterKey> keys = new HashMap<>();
        all.forEach(cluster -> cluster.snapshot()
                .map(seen -> seen.config().cluster())
                .or(() -> cluster.store().jobs().cluster())
                .ifPresent(id -> keys.put(id.name(), cluster.key())));
        all.forEach(cluster -> keys.put(cluster.name(), cluster.key()));
        return new MachineClusters(keys);
    }

    /** It comes before the policies, so that what is made gets its limits in the same cycle. Clusters take turns, since they may share a slurmdbd. */
    CycleClusters provisioned(ActiveOrders orders, Trigger trigger) {
        return trigger.scope() == Trigger.Scope.RESIZE
                ? this
                : with(all.stream()
                        .map(each -> each.provisioned(
                                orders.release().isPresent() || register.isReleased(each.name()), trigger))
                        .toList());
    }

    private CycleClusters with(List<CycleCluster> others) {
        return new CycleClusters(register, others, unlisted, doubtful);
    }

    List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        if (!doubtful.isEmpty()) {
            problems.add(Problem.failure(
                    "clusters/renamed", "A new cluster is left out", renamed(doubtful, unlisted) + "."));
        }
        unlisted.forEach(name -> problems.add(notListed(name)));
        all.stream().map(CycleCluster::name).filter(register::isReleased).forEach(name -> problems.add(released(name)));
        for (CycleCluster cluster : all) {
            problems.addAll(cluster.naming(cluster.reading().problems().stream()
                    .map(problem -> cluster.isUnreachable() && share() ? keepsShare(problem, cluster.name()) : problem)
                    .toList()));
        }
        return problems;
    }

    private static ClusterRegister register(ClusterRegister recorded, List<Settings.Cluster> listed, LocalDate today) {
        ClusterRegister register = recorded;
        for (Settings.Cluster each : listed) {
            register = register.listing(each.name(), each.usdPerUnit(), today);
        }
        return register;
    }

    private static Problem keepsShare(Problem problem, String name) {
        return new Problem(
                problem.key(),
                problem.failure(),
                problem.title(),
                problem.message()
                        + " It keeps its last shares, which count as spent until it answers, and the other clusters go on. If it is gone for good, free them with `"
                        + retire(name) + "`.",
                problem.fix());
    }

    private static Problem notListed(String name) {
        return Problem.warning(
                        "clusters/unlisted/" + name,
                        "Cluster " + name + " is no longer in the configuration",
                        "Cluster " + name
                                + " is not read, and it keeps its last shares, which count as spent. Put it back under clusters, or retire it if it is gone for good.")
                .withFix(retire(name));
    }

    private static Problem released(String name) {
        return Problem.warning(
                        "released",
                        "The cluster has been released",
                        "Nothing is enforced on it until it is resumed. Its jobs are still charged.")
                .withFix("hpcbudget resume --cluster " + name + " --reason WHY")
                .on(name);
    }

    private static String renamed(List<String> added, List<String> unlisted) {
        return Text.list(added) + " came as " + Text.list(unlisted)
                + " went. A cluster's name cannot change, or its jobs would be charged twice; put the old name back. If it is another cluster, first run "
                + retire(unlisted.get(0));
    }

    private static String retire(String name) {
        return "hpcbudget clusters retire " + name + " --reason WHY";
    }
}
