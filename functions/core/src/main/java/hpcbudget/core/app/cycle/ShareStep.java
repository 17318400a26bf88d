package hpcbudget.core.app.cycle;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.cluster.reconcile.Reconciliation;
import hpcbudget.core.cluster.share.Claimant;
import hpcbudget.core.cluster.share.Division;
import hpcbudget.core.cluster.share.RecordedShares;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/**
 * Gives each cluster its share of every limit. Shares are lowered and read back before any is raised, and what is to be raised is committed first.
 * So wherever a cycle stops, and whichever cluster then fails to answer, the next one knows the most that each may use.
 */
final class ShareStep {
    private final Repositories store;
    private final List<ClusterSteps> inView;
    private final RecordedShares before;
    private final Division division;

    ShareStep(Repositories store, CycleClusters site, List<ClusterSteps> clusters) {
        this.store = store;
        this.inView = clusters.stream().filter(ClusterSteps::inView).toList();
        this.before = store.shares().read();
        Stream<Claimant> unlisted = site.unlisted().stream().map(name -> {
            Repositories own = store.on(site.register().keyOf(name));
            return Claimant.outOfView(
                    name, own.managedValues().hasApplied() ? own.decisions().lastProposals() : List.of(), false);
        });
        this.division = new Division(
                Stream.concat(clusters.stream().map(ClusterSteps::claim), unlisted)
                        .toList(),
                before);
    }

    void apply(SideBySide together) {
        Set<String> unconfirmed = ConcurrentHashMap.newKeySet();
        together.each(inView, cluster -> {
            cluster.apply(proposals(cluster));
            if (!cluster.enforcement().confirm()) {
                unconfirmed.add(cluster.name());
            }
        });
        Map<String, ClusterSnapshot> readBack = inView.stream()
                .collect(toMap(
                        ClusterSteps::name, each -> each.enforcement().cluster().orElseThrow()));
        store.shares().replace(before, division.raise(readBack, unconfirmed));
        together.each(
                inView.stream()
                        .filter(each -> !unconfirmed.contains(each.name()) && !each.has(proposals(each)))
                        .toList(),
                cluster -> cluster.apply(proposals(cluster)));
    }

    /** For a dry run, which lowers nothing and so would otherwise show nothing raised. */
    void preview() {
        division.grantInFull();
        inView.forEach(cluster -> cluster.apply(proposals(cluster)));
    }

    /** What became of a cluster's shares, each under the whole limit that it is a share of, which is what its users are told. */
    List<LimitStatus> limits(ClusterSteps cluster) {
        Claimant claim = cluster.claim();
        if (claim.snapshot().isEmpty()) {
            return Reconciliation.blind(
                            cluster.proposals(),
                            cluster.cluster().isConnected()
                                    ? cluster.name() + " could not be read"
                                    : "no cluster is configured")
                    .limits();
        }
        Map<SlurmTarget, Proposal> wholes = Proposal.winners(Stream.concat(
                        claim.whole().stream(),
                        claim.standing().stream().map(share -> division.wholeOf(claim.name(), share)))
                .toList());
        return cluster.enforcement().limits().stream()
                .map(limit -> new LimitStatus(
                        wholes.getOrDefault(limit.proposal().target(), limit.proposal()),
                        limit.state(),
                        limit.caveat()))
                .toList();
    }

    Division division() {
        return division;
    }

    private List<Proposal> proposals(ClusterSteps cluster) {
        return division.proposals(cluster.name());
    }
}
