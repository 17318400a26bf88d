package hpcbudget.core.cycle;

import hpcbudget.core.cluster.Errand;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.policy.Facts;
import hpcbudget.core.price.Catalogue;
import hpcbudget.core.price.PriceBook;
import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.reconcile.Source;
import hpcbudget.core.resize.ResizeRules;
import hpcbudget.core.resize.ResizeState;
import hpcbudget.core.resize.Resizing;
import hpcbudget.core.resize.Size;
import hpcbudget.core.settings.Settings;
import hpcbudget.core.store.Session;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Money;
import hpcbudget.core.value.Problem;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/** Resizing's part in a cycle. Unlike a budget it has a memory, which is committed before anything is done about it. */
record ResizeStep(Optional<Resizing> resizing, List<Proposal> proposals, Optional<Size> size) {
    static ResizeStep take(Settings settings, Session session, Catalogue catalogue, Facts facts, List<Proposal> last) {
        Optional<Resizing> resizing = decide(settings, session, catalogue, facts.cluster(), facts.now());
        return new ResizeStep(resizing, proposals(settings, resizing, last), size(settings, resizing));
    }

    List<Errand> errands() {
        return resizing.map(Resizing::errands).orElse(List.of());
    }

    List<Resizing.Stopped> stopped() {
        return resizing.map(Resizing::stopped).orElse(List.of());
    }

    List<Problem> problems() {
        return resizing.map(Resizing::problems).orElse(List.of());
    }

    /** Nothing if the cluster is not in view, or resizing has nothing to do with it. */
    private static Optional<Resizing> decide(
            Settings settings, Session session, Catalogue catalogue, Optional<Snapshot> cluster, Instant now) {
        Optional<ResizeState> stored = ResizeState.SHELF.read(session);
        if (cluster.isEmpty() || (settings.resize().isEmpty() && stored.isEmpty())) {
            return Optional.empty();
        }
        ResizeState before = ResizeState.read(session, now);
        Resizing resizing = settings.resize()
                .map(rules -> Resizing.decide(
                        rules,
                        before,
                        cluster.get(),
                        prices(rules, settings, session, catalogue, cluster.get(), now),
                        now))
                .orElseGet(() -> Resizing.ended(before, cluster.get(), now));
        boolean forgotten =
                settings.resize().isEmpty() && resizing.state().held().isEmpty();
        session.commit(List.of(forgotten ? ResizeState.SHELF.delete() : ResizeState.SHELF.put(resizing.state())));
        return Optional.of(resizing);
    }

    /** Without a view of the ceiling, the last one stands. */
    private static List<Proposal> proposals(Settings settings, Optional<Resizing> resizing, List<Proposal> last) {
        return resizing.filter(decided -> decided.size().isPresent())
                .map(Resizing::proposals)
                .orElseGet(() -> settings.resize().stream()
                        .flatMap(rules -> last.stream()
                                .filter(proposal -> proposal.source() == Source.RESIZE)
                                .map(proposal -> proposal.in(rules.mode())))
                        .toList());
    }

    /** With no cluster, what the configuration alone says. */
    private static Optional<Size> size(Settings settings, Optional<Resizing> resizing) {
        return resizing.map(Resizing::size)
                .orElseGet(() -> settings.resize()
                        .filter(rules -> rules.maxWorkers().isPresent()
                                && rules.workersPerMachine().isPresent())
                        .map(rules -> new Size(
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
            ResizeRules rules, Settings settings, Session session, Catalogue catalogue, Snapshot cluster, Instant now) {
        PriceBook book = new PriceBook(session, catalogue, settings.corePrice(), DateRange.dayOf(now));
        Map<String, Money> hourly = new HashMap<>();
        cluster.fleet()
                .in(rules.partitions())
                .forEach(machine -> machine.node()
                        .instanceType()
                        .ifPresent(type -> book.hourly(type).ifPresent(price -> hourly.put(type, price))));
        return hourly;
    }
}
