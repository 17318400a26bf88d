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
    /** Works out the reserve of a group, adds its status, and gives its limits. Nothing if no machine has a price. */
    Optional<List<Proposal>> add(Group group, PacedStatus pace, PolicyResult result) {
        String account = group.account().name();
        Money unspent = pace.active() ? pace.unspent() : Money.ZERO;
        Reserve reserve = reserves.reserve(account, unspent).orElse(null);
        if (reserve == null) {
            result.problems().add(ReserveLimits.noPrice(group));
            return Optional.empty();
        }
        Duration rest = Duration.between(
                inputs.now(), DateRange.startOf(pace.period().last().plusDays(1)));
        Optional<NodeCap> cap = pace.active()
                ? reserves.capInsteadOf(reserve, account, Collections.max(List.of(rest, ReserveInputs.CYCLE)))
                : Optional.empty();
        ServiceUnits balance = pace.active() ? pace.price().buys(pace.available()) : ServiceUnits.ZERO;
        Admission admits =
                Admission.of(reserve, cap).and(Admission.ofBalance(inputs, group, reserves.workload(account), balance));
        result.statuses()
                .add(new ReserveStatus(
                        group.name(),
                        reserve.reserved(),
                        reserve.free(),
                        reserve.tariff().dearestMachine(),
                        admits));
        return Optional.of(inputs.cluster()
                .map(cluster -> new ReserveLimits(group, Association.of(group.account()), LimitSource.RESERVE, cluster))
                .map(limits -> limits.propose(reserve, cap))
                .orElse(List.of()));
    }
}
