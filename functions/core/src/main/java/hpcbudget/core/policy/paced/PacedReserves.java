package hpcbudget.core.policy.paced;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.reserve.NodeCap;
import hpcbudget.core.metering.reserve.Reserve;
import hpcbudget.core.metering.reserve.ReserveInputs;
import hpcbudget.core.policy.Admission;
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
            result.problems().add(ReserveLimits.noPrice(group));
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
                        cap.map(Admission::of)
                                .orElse(Admission.of(reserve))
                                .and(Admission.ofBalance(
                                        inputs,
                                        group,
                                        reserves.workload(account),
                                        pace.active() ? pace.price().buys(pace.available()) : ServiceUnits.ZERO))));
        return Optional.of(inputs.cluster()
                .map(cluster -> new ReserveLimits(group, Association.of(group.account()), LimitSource.RESERVE, cluster))
                .map(limits -> cap.map(limits::propose).orElseGet(() -> limits.propose(reserve)))
                .orElse(List.of()));
    }
}
