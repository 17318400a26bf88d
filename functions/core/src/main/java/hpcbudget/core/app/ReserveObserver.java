package hpcbudget.core.app;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.QueueTags;
import hpcbudget.core.cluster.check.LimitBypassCheck;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MeterRules;
import hpcbudget.core.metering.rate.Hostlist;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.PriceCache;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.reserve.MachinePrices;
import hpcbudget.core.metering.reserve.ReserveInputs;
import hpcbudget.core.metering.reserve.Tariffs;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Gathers what reserves are worked out from. */
public record ReserveObserver(
        Settings settings, GroupDirectory directory, Optional<ClusterSnapshot> cluster, Instant now) {
    /**
     * Puts the facts together.
     *
     * @param lately the rows of the last read of jobs, which has all that are unfinished
     * @param tags asked only where a tag decides whether a group pays for whole machines
     */
    public ReserveInputs observe(
            List<JobAttempt> lately, List<Machine> up, QueueTags tags, RateCard rates, PriceCache cache) {

        List<Node> nodes = cluster.map(ClusterSnapshot::nodes).orElse(List.of());
        Optional<Money> ownPrice = settings.cluster().usdPerUnit();
        MachinePrices prices = ownPrice.map(price ->
                        MachinePrices.onPremises(nodes, rates, DateRange.dayOf(now), price, mostCpusOnANode(lately)))
                .orElseGet(() -> new MachinePrices(
                        nodes,
                        up,
                        rates,
                        DateRange.dayOf(now),
                        cache::hourly,
                        settings.corePrice().perWeekOrReference()));
        boolean byShare = ownPrice.isPresent()
                || (settings.costs().split() == CostRules.Split.JOBS
                        && settings.costs().idle() == CostRules.Idle.SEPARATE);
        MeterRules.Margins margins = settings.meter()
                .orElse(new MeterRules(Optional.empty(), Optional.empty()))
                .on(cluster);
        Departments departments = settings.departments(DateRange.dayOf(now));
        Map<String, List<String>> lineages = new HashMap<>();
        Function<String, List<String>> lineage =
                account -> lineages.computeIfAbsent(account, unused -> lineage(account, departments));
        Set<String> tagged = Stream.concat(
                        byShare ? tags.byQueue().values().stream().flatMap(Set::stream) : Stream.of(),
                        up.stream().map(Machine::group))
                .flatMap(tag -> directory.named(tag).stream())
                .flatMap(group -> lineage.apply(group.account().name()).stream())
                .collect(toSet());

        UnaryOperator<String> payers = settings.payers();
        ReserveInputs inputs = new ReserveInputs(
                new Tariffs(prices, cluster, margins, account -> !byShare || tagged.contains(payers.apply(account))),
                lineage,
                capCanReplaceMinutes());

        cluster.ifPresentOrElse(seen -> inputs.addQueue(seen.queue(), lately, now), () -> inputs.addUnfinished(lately));
        long idleSince = now.minus(margins.idle()).getEpochSecond();
        lately.stream()
                .filter(job -> job.finished() && job.ended() > idleSince)
                .forEach(job -> inputs.addMachines(job.account(), Hostlist.expand(job.nodeList())));
        up.forEach(machine -> directory
                .named(machine.group())
                .ifPresent(group -> inputs.addMachines(
                        group.account().name(),
                        List.of(machine.node().isEmpty() ? machine.instance() : machine.node()))));
        return inputs;
    }

    private static long mostCpusOnANode(List<JobAttempt> jobs) {
        return jobs.stream()
                .map(JobAttempt::resources)
                .mapToLong(job -> ExactMath.ceilDiv(job.cpus(), Math.max(1, job.nodes())))
                .reduce(1, Math::max);
    }

    /** Several clusters divide minutes between them, and so keep to those. So does one with a ceiling, which Slurm takes in place of a cap on nodes. */
    private Predicate<String> capCanReplaceMinutes() {
        if (settings.clusters().size() > 1 || settings.resize().isPresent()) {
            return account -> false;
        }
        return cluster.map(ReserveObserver::boundByCapAndMaxWall).orElse(account -> true);
    }

    /** The nearest {@code MaxWall} is the one that counts, and a QOS's limits come first. */
    private static Predicate<String> boundByCapAndMaxWall(ClusterSnapshot seen) {
        LimitBypassCheck bypasses = new LimitBypassCheck(seen);
        return account -> seen.canTakeMaxWall(account)
                && bypasses.keepsCapOnNodes(account)
                && !seen.times().withMemberWalls().contains(account)
                && seen.accounts().values().stream()
                        .noneMatch(other -> other.parent().equals(account))
                && seen.qos().values().stream()
                        .filter(qos -> seen.times().qosWithWalls().contains(qos.name()))
                        .noneMatch(qos -> bypasses.reaches(account, qos));
    }

    /** A department pays for its groups' jobs, whether or not Slurm has them under it. */
    private List<String> lineage(String account, Departments departments) {
        List<String> inSlurm = Stream.concat(
                        Stream.of(account), cluster.stream().flatMap(seen -> seen.lineage(account).stream()))
                .toList();
        Stream<String> parents = inSlurm.stream()
                .flatMap(name -> directory.withAccount(name).stream())
                .flatMap(group -> departments.parentOf(group).stream())
                .map(parent -> parent.account().name());
        return Stream.concat(inSlurm.stream(), parents).distinct().toList();
    }
}
