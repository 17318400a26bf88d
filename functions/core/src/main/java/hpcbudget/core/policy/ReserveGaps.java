package hpcbudget.core.policy;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.TimeRules;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.cluster.check.LimitBypassCheck;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.reserve.MachinePrices;
import hpcbudget.core.metering.reserve.ReserveInputs;
import hpcbudget.core.metering.reserve.Tariff;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** The ways in which the cluster's own settings let a group spend past its reserve, each with its worst case in dollars. */
public final class ReserveGaps {
    private final ReserveInputs reserves;
    private final ClusterSnapshot cluster;
    private final LimitBypassCheck bypasses;

    private ReserveGaps(ReserveInputs reserves, ClusterSnapshot cluster) {
        this.reserves = reserves;
        this.cluster = cluster;
        this.bypasses = new LimitBypassCheck(cluster);
    }

    /** The gaps of a group whose balance is in money, whether or not there is a reserve behind it. */
    public static Function<Group, List<Gap>> byGroup(PolicyInputs inputs, ClusterSnapshot cluster) {
        BalanceGaps balances = new BalanceGaps(inputs, cluster);
        if (inputs.reserves().isEmpty()) {
            return balances::inMoney;
        }
        ReserveGaps gaps = new ReserveGaps(inputs.reserves().get(), cluster);
        return group -> gaps.of(group, balances.inMoney(group));
    }

    /** Of the gaps in the group's balance, the reserve closes those that come of an average price, and shares the others. */
    private List<Gap> of(Group group, List<Gap> inBalance) {
        Tariff tariff = reserves.tariffs().of(group.account().name()).orElse(null);
        if (tariff == null) {
            return inBalance;
        }
        Money everyNode = reserves.tariffs().everyNode(group.account().name());
        String unbounded = "At worst it keeps every node that it can reach busy, for " + everyNode + " an hour.";
        Stream<Problem> unenforced = Stream.concat(
                inBalance.stream().filter(gap -> gap.kind() == Gap.Kind.BYPASS).map(Gap::cause),
                Stream.of(tariff.counter().field(), SlurmField.ACCOUNT_NODES)
                        .filter(field -> field.isMinutes() || tariff.paysForWholeMachines())
                        .flatMap(field -> bypasses.around(SlurmTarget.of(field, group.account())).stream())
                        .map(cause -> cause.failing(group.enforced())));
        return Stream.of(
                        unenforced.distinct().map(cause -> Gap.bypass(group, cause, unbounded)),
                        underCeiling(group, tariff, everyNode).stream(),
                        overTime(group, everyNode, unbounded).stream(),
                        usageReset(group, tariff).stream(),
                        guessedPrices(group).stream())
                .flatMap(gaps -> gaps)
                .toList();
    }

    private Optional<Gap> underCeiling(Group group, Tariff tariff, Money everyNode) {
        return bypasses.ceilingOver(group.account().name())
                .filter(nodes -> tariff.paysForWholeMachines())
                .map(nodes -> Gap.overspend(
                        group,
                        Problem.warning(
                                "reserve/ceiling",
                                "The ceiling takes the place of each group's cap on nodes",
                                "Slurm uses auto-resize's limit on nodes instead of the account's. A reserve still covers the time that jobs run, but not the booting and idling around them. To close this, take resize out of the configuration and bound the cluster by its number of nodes."),
                        "At worst brief jobs keep every machine of the ceiling up, for "
                                + tariff.dearestMachine().times(nodes).atMost(everyNode) + " an hour."));
    }

    private Optional<Gap> overTime(Group group, Money everyNode, String unbounded) {
        return cluster.partitionsFor(group.account().name()).stream()
                .map(partition -> cluster.times().overTime().getOrDefault(partition.name(), Duration.ZERO))
                .max(naturalOrder())
                .filter(time -> !time.isZero())
                .map(time -> Gap.overspend(
                        group,
                        Problem.warning(
                                "reserve/over-time",
                                "Jobs can run past their time limits",
                                "A reserve covers a job until its time limit, and OverTimeLimit lets it run on. Set that to 0, for the cluster and for each partition."),
                        time.equals(TimeRules.UNLIMITED)
                                ? unbounded
                                : "At worst a job overruns on every node that it can reach, for "
                                        + everyNode.scaled(time.toMinutes(), 60) + "."));
    }

    private Optional<Gap> usageReset(Group group, Tariff tariff) {
        long counted = cluster.account(group.account().name())
                .map(account -> account.counted(tariff.counter().field()))
                .orElse(0L);
        return Optional.of(cluster.times().usageReset())
                .filter(period -> !period.isEmpty())
                .map(period -> Gap.overspend(
                        group,
                        Problem.warning(
                                "reserve/usage-reset",
                                "Slurm clears its counters " + period,
                                "From then until the next cycle, a group can ask again for all the minutes that it has used. Set PriorityUsageResetPeriod to NONE."),
                        "At worst it starts work that costs as much again as Slurm has counted, which is now "
                                + tariff.cost(counted) + "."));
    }

    private Optional<Gap> guessedPrices(Group group) {
        return reserves.tariffs().reachable(group.account().name()).stream()
                .filter(MachinePrices.Kind::guessed)
                .max(comparing(MachinePrices.Kind::perHour))
                .map(kind -> Gap.overspend(
                        group,
                        Problem.warning(
                                "reserve/guessed/" + kind.partition(),
                                "The price of partition " + kind.partition() + "'s machines is a guess",
                                "They have no instance type with a list price, so the reserve prices them by their CPUs. Give their node type its usdPerHour."),
                        "It can overspend by whatever an hour of one costs above " + kind.perHour()
                                + ", for each hour that its jobs ask for."));
    }
}
