package hpcbudget.core.policy.paced;

import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.reserve.NodeCap;
import hpcbudget.core.metering.reserve.Reserve;
import hpcbudget.core.metering.reserve.ReserveInputs;
import hpcbudget.core.metering.reserve.Tariff;
import hpcbudget.core.policy.Admission;
import hpcbudget.core.policy.MinuteLimits;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import hpcbudget.core.policy.ReserveLimits;
import hpcbudget.core.policy.ReserveStatus;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** The second limit of a paced group: against its whole budget, at the worst price. It binds only when money is short. */
record PacedReserves(PolicyInputs inputs, ReserveInputs reserves) {
    /** Works out the reserve of a group that has that much money in all, adds its status, and gives its limits. Nothing if no machine has a price. */
    Optional<List<Proposal>> add(Group group, PacedStatus pace, Money unspent, PolicyResult result) {
        String account = group.account().name();
        Reserve reserve =
                reserves.reserve(account, pace.active() ? unspent : Money.ZERO).orElse(null);
        if (reserve == null) {
            result.problems().add(noPrice().failing(group.enforced()));
            return Optional.empty();
        }
        Duration rest = Duration.between(
                inputs.now(), DateRange.startOf(pace.period().last().plusDays(1)));
        Optional<NodeCap> cap = pace.active()
                ? reserves.capInsteadOf(reserve, account, Collections.max(List.of(rest, ReserveInputs.CYCLE)))
                : Optional.empty();
        result.statuses()
                .add(ReserveStatus.of(
                        group.name(),
                        reserve,
                        cap.map(Admission::of).orElse(Admission.of(reserve)).and(byPace(group, pace))));
        return Optional.of(inputs.cluster()
                .map(cluster -> cap.isPresent()
                        ? ReserveLimits.propose(group, group.account(), cap.get(), cluster)
                        : ReserveLimits.propose(group, group.account(), reserve, cluster))
                .orElse(List.of()));
    }

    /** What pacing itself leaves to new jobs. */
    private Admission byPace(Group group, PacedStatus pace) {
        long held = reserves.workload(group.account().name()).running().stream()
                .mapToLong(job -> job.resources().cpus() * job.minutesLeft())
                .sum();
        ServiceUnits units = pace.active() ? pace.price().buys(pace.available()) : ServiceUnits.ZERO;
        return Admission.ofMinutes(Tariff.Counter.CPUS, MinuteLimits.cpuMinutes(inputs, group, units) - held);
    }

    private static Problem noPrice() {
        return Problem.warning(
                        "reserve/price",
                        "The reserve has no price for a machine",
                        "No rate, list price or machine on record says what a node costs, so limits stay as they are. Give each node type its usdPerHour.")
                .withFix(
                        "rates:\n  nodeTypes:\n    - {name: NAME, partitions: [PARTITION], cpus: CPUS, usdPerHour: PRICE}");
    }
}
