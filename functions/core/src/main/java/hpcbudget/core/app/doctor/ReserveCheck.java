package hpcbudget.core.app.doctor;

import static java.util.Comparator.comparing;
import static java.util.Comparator.naturalOrder;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.app.Settings;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.check.LimitBypassCheck;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.reserve.MachinePrices;
import hpcbudget.core.metering.reserve.ReserveInputs;
import hpcbudget.core.metering.reserve.Tariff;
import hpcbudget.core.policy.ReserveStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * What a paced site risks that no setting of Slurm's causes: without a reserve, and with one. A cycle does not repeat these.
 *
 * @param last the figures of the last cycle, if one has run
 */
record ReserveCheck(
        Settings settings,
        List<Group> paced,
        ReserveInputs reserves,
        Optional<ClusterSnapshot> cluster,
        List<GroupStatus> last) {
    /** The tags are those of each queue. */
    List<Check> checks(Map<String, Set<String>> tags) {
        if (!settings.reserves()) {
            return List.of(new Check("Paced budgets have a reserve", List.of(noReserve())));
        }
        List<Problem> problems = Stream.of(
                        noMeter().stream(),
                        paced.stream().flatMap(group -> alwaysUp(group, tags).stream()),
                        severalKinds().stream())
                .flatMap(each -> each)
                .toList();
        Optional<LimitBypassCheck> bypasses = cluster.map(LimitBypassCheck::new);
        Money most = paced.stream()
                .map(group -> hourWithoutCycle(group, bypasses))
                .reduce(Money.ZERO, BinaryOperator.maxBy(naturalOrder()));
        Check covered = new Check("Reserves cover what machines cost", problems);
        return most.isZero()
                ? List.of(covered)
                : List.of(
                        covered,
                        new Check(
                                "An hour without a cycle takes a group at most " + most + " past its reserve",
                                List.of()));
    }

    private Problem noReserve() {
        return Problem.warning(
                        "reserve/off",
                        "Paced budgets have no reserve",
                        "Pacing goes by an average price, and machines are billed whole. " + averagePriceRisk())
                .withFix("paced:\n  reserve: true");
    }

    private Optional<Problem> noMeter() {
        return settings.meter().isPresent()
                ? Optional.empty()
                : Optional.of(Problem.warning(
                                "reserve/no-meter",
                                "The reserve has no meter",
                                "Until the bill comes, what a group has spent is estimated at an average price. "
                                        + averagePriceRisk())
                        .withFix("machines: {ec2: {}}"));
    }

    private String averagePriceRisk() {
        return kinds().max(comparing(MachinePrices.Kind::perHour))
                .map(kind -> "A job with one CPU can keep a machine that costs "
                        + kind.perHour().times(24) + " a day, and be counted at "
                        + kind.perHour().scaled(24, Math.max(1, kind.size().cpus())) + ".")
                .orElse("A job with one CPU can keep a machine of any size, and be counted as one core.");
    }

    /** A node that is never powered down costs its queue's group whether or not jobs run. */
    private Optional<Problem> alwaysUp(Group group, Map<String, Set<String>> tags) {
        Set<String> queues = tags.entrySet().stream()
                .filter(queue -> queue.getValue().stream()
                        .anyMatch(tag -> tag.equalsIgnoreCase(group.name().toString())))
                .map(Map.Entry::getKey)
                .collect(toSet());
        Money hour = Money.sum(cluster.stream()
                .flatMap(seen -> seen.nodes().stream())
                .filter(node -> node.features().contains("static") && !Collections.disjoint(node.partitions(), queues))
                .map(node -> reserves.tariffs().hourOf(node.name())));
        return hour.isZero()
                ? Optional.empty()
                : Optional.of(Problem.warning(
                        "reserve/static/" + group.name().folded(),
                        group.name() + " pays for static nodes",
                        "They stay up when its money is gone, for " + hour.times(24)
                                + " a day. Set MinCount to 0 on its queues."));
    }

    /** A cap counts busy nodes, and an idle one of another kind is not reused. */
    private Optional<Problem> severalKinds() {
        Money most = paced.stream().map(this::otherKinds).reduce(Money.ZERO, BinaryOperator.maxBy(naturalOrder()));
        return most.isZero()
                ? Optional.empty()
                : Optional.of(Problem.warning(
                        "reserve/kinds",
                        "Nodes of several kinds can idle at once",
                        "Brief jobs that take turns on each kind keep all of them up. For each node of a group's cap, that adds at most "
                                + most + " an hour. To rule it out, give each group one queue of like nodes."));
    }

    private Money otherKinds(Group group) {
        String account = group.account().name();
        return reserves.tariffs()
                .of(account)
                .filter(Tariff::paysForWholeMachines)
                .map(tariff -> Money.sum(
                                reserves.tariffs().reachable(account).stream().map(MachinePrices.Kind::perHour))
                        .minus(tariff.dearestMachine()))
                .orElse(Money.ZERO);
    }

    /** Booting and idling on every node of its cap, and the minutes that decay gives back. */
    private Money hourWithoutCycle(Group group, Optional<LimitBypassCheck> bypasses) {
        String account = group.account().name();
        long pastTheCap = bypasses.flatMap(check -> check.ceilingOver(account)).orElse(0L);
        Money everyNode = reserves.tariffs().everyNode(account);
        Optional<Money> capped = last.stream()
                .filter(status -> status.group().name().equals(group.name()))
                .findFirst()
                .flatMap(status -> status.under(ReserveStatus.class))
                .map(status -> status.machineHour()
                        .times(requireNonNullElse(status.admits().nodes(), 0L) + pastTheCap));
        Money decay = reserves.tariffs()
                .of(account)
                .flatMap(tariff -> cluster.flatMap(seen -> seen.account(account)
                        .map(found -> tariff.cost(seen.times()
                                .decay(found.counted(tariff.counter().field()), ReserveInputs.CYCLE)))))
                .orElse(Money.ZERO);
        return capped.filter(cost -> everyNode.isZero() || everyNode.exceeds(cost))
                .orElse(everyNode)
                .plus(decay);
    }

    private Stream<MachinePrices.Kind> kinds() {
        return paced.stream()
                .flatMap(group -> reserves.tariffs().reachable(group.account().name()).stream());
    }
}
