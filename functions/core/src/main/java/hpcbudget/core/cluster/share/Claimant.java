package hpcbudget.core.cluster.share;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.reconcile.Proposal;
import java.util.List;
import java.util.Optional;

/**
 * A cluster, as it enters a division.
 *
 * @param snapshot nothing if it could not be read
 * @param whole what the policies would set there if it were the only cluster
 * @param standing shares from an earlier cycle that cannot be worked out afresh, and so stay as they are
 * @param retired whether it gets no more than its running jobs hold
 */
public record Claimant(
        String name,
        Optional<ClusterSnapshot> snapshot,
        List<Proposal> whole,
        List<Proposal> standing,
        boolean retired) {
    public static Claimant outOfView(String name, List<Proposal> last, boolean retired) {
        return new Claimant(name, Optional.empty(), List.of(), last, retired);
    }
}
