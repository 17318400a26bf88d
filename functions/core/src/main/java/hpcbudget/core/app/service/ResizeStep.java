package hpcbudget.core.app.service;

import hpcbudget.core.app.Settings;
import hpcbudget.core.cluster.ClusterSize;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.metering.rate.InstanceCatalogue;
import hpcbudget.core.metering.rate.PriceCache;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.resize.ResizeDecision;
import hpcbudget.core.policy.resize.ResizeRules;
import hpcbudget.core.policy.resize.ResizeState;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Resizing's part in a cycle. Unlike a budget it has a memory, which is committed before anything is done about it. */
public record ResizeStep(Optional<ResizeDecision> resizing, List<Proposal> proposals, Optional<ClusterSize> size) {
    public static ResizeStep take(
            Settings settings,
            StoreSession session,
            InstanceCatalogue catalogue,
            PolicyInputs facts,
            List<Proposal> last) {
        Optional<ResizeDecision> resizing = decide(settings, session, catalogue, facts.cluster(), facts.now());
        return new ResizeStep(resizing, proposals(settings, resizing, last), size(settings, resizing));
    }

    public List<HeadNodeAction> errands() {
        return resizing.map(ResizeDecision::errands).orElse(List.of());
    }

    public List<ResizeDecision.Stopped> stopped() {
        return resizing.map(ResizeDecision::stopped).orElse(List.of());
    }

    public List<Problem> problems() {
        return resizing.map(ResizeDecision::problems).orElse(List.of());
    }

    /** Nothing if the cluster is not in view, or resizing has nothing to do with it. */
    private static Optional<ResizeDecision> decide(
            Settings settings,
            StoreSession session,
            InstanceCatalogue catalogue,
            Optional<ClusterSnapshot> cluster,
            Instant now) {
        Optional<ResizeState> stored = ResizeState.SHELF.read(session);
        if (cluster.isEmpty() || (settings.resize().isEmpty() && stored.isEmpty())) {
            return Optional.empty();
        }
        ResizeState before = ResizeState.read(session, now);
        ResizeDecision resizing = settings.resize()
                .map(rules -> ResizeDecision.decide(
                        rules,
                        before,
                        cluster.get(),
                        prices(rules, settings, session, catalogue, cluster.get(), now),
                        now))
                .orElseGet(() -> ResizeDecision.ended(before, cluster.get(), now));
        boolean forgotten =
                settings.resize().isEmpty() && resizing.state().held().isEmpty();
        session.commit(List.of(forgotten ? ResizeState.SHELF.delete() : ResizeState.SHELF.put(resizing.state())));
        return Optional.of(resizing);
    }

    /** Without a view of the ceiling, the last one stands. */
    private static List<Proposal> proposals(Settings settings, Optional<ResizeDecision> resizing, List<Proposal> last) {
        return resizing.filter(decided -> decided.size().isPresent())
                .map(ResizeDecision::proposals)
                .orElseGet(() -> settings.resize().stream()
                        .flatMap(rules -> last.stream()
                                .filter(proposal -> proposal.source() == LimitSource.RESIZE)
                                .map(proposal -> proposal.in(rules.mode())))
                        .toList());
    }

    /** With no cluster, what the configuration alone says. */
    private static Optional<ClusterSize> size(Settings settings, Optional<ResizeDecision> resizing) {
        return resizing.map(ResizeDecision::size)
                .orElseGet(() -> settings.resize()
                        .filter(rules -> rules.maxWorkers().isPresent()
                                && rules.workersPerMachine().isPresent())
                        .map(rules -> new ClusterSize(
                                rules.maxWorkers().getAsInt(),
                                0,
                                rules.maxWorkers().getAsInt()
                                                / rules.workersPerMachine().getAsInt()
                                        + 1L,
                                1,
                                0,
                                null,
                                null,
                                new TreeMap<>(),
                                false)));
    }

    private static Map<String, Money> prices(
            ResizeRules rules,
            Settings settings,
            StoreSession session,
            InstanceCatalogue catalogue,
            ClusterSnapshot cluster,
            Instant now) {
        PriceCache book = new PriceCache(session, catalogue, settings.corePrice(), DateRange.dayOf(now));
        Map<String, Money> hourly = new HashMap<>();
        cluster.fleet()
                .in(rules.partitions())
                .forEach(machine -> machine.node()
                        .instanceType()
                        .ifPresent(type -> book.hourly(type).ifPresent(price -> hourly.put(type, price))));
        return hourly;
    }
}
