package hpcbudget.core.metering.reserve;

import hpcbudget.core.common.Money;
import java.time.Duration;
import java.util.List;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * A {@link Reserve} for several clusters. The money is divided between minutes and nodes once, for all of them, and each cluster is then given the whole
 * of both at its own prices. Whatever fractions of the two it later gets, the clusters together cannot pass either sum.
 */
record SiteReserve(List<Part> clusters, Duration untilNextCycle) {
    /** An account's jobs and prices on one cluster. */
    record Part(Workload work, Tariff tariff) {}

    Reserve on(Part here, Money unspent) {
        Money reserved = sum(part -> Reserve.worstCase(part.work(), part.tariff()));
        Money held = sum(part -> part.tariff().cost(Reserve.held(part.work(), part.tariff())));
        Money idle = sum(part -> part.tariff()
                .machineFor(Duration.ZERO)
                .times(Math.max(0, part.work().machines() - part.work().busyMachines())));
        Money busy = sum(part -> perNode(part).times(part.work().busyMachines()));
        Money forNodes = busy.plus(forMoreNodes(unspent.minus(held).minus(idle).minus(busy)));
        Tariff tariff = here.tariff();
        return new Reserve(
                reserved,
                unspent.minus(reserved),
                tariff,
                Math.max(0, tariff.buys(unspent.minus(idle).minus(forNodes))),
                tariff.buys(held),
                tariff.paysForWholeMachines()
                        ? OptionalLong.of(forNodes.micros() / perNode(here).micros())
                        : OptionalLong.empty());
    }

    /** As on one cluster, the first waiting job that the money can pay for at all decides how little and how much it may be. */
    private Money forMoreNodes(Money spare) {
        long dearest = clusters.stream()
                .mapToLong(part -> perNode(part).micros())
                .max()
                .orElse(0);
        long usual = dearest == 0
                ? 0
                : Math.max(
                        0, Math.min(spare.micros(), Math.max(1, spare.micros() / Reserve.PARTS / dearest) * dearest));
        for (Part part : clusters) {
            for (Workload.Job job : part.work().waiting()) {
                long most = spare.minus(part.tariff().cost(part.tariff().minutes(job)))
                        .micros();
                long least = perNode(part).times(job.resources().nodes()).micros();
                if (most >= least) {
                    return new Money(Math.min(most, Math.max(usual, least)));
                }
            }
        }
        return new Money(usual);
    }

    private Money perNode(Part part) {
        return part.tariff().machineFor(untilNextCycle);
    }

    private Money sum(Function<Part, Money> amount) {
        return Money.sum(clusters.stream().map(amount));
    }
}
