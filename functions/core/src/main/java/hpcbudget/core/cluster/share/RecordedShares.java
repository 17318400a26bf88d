package hpcbudget.core.cluster.share;

import java.util.List;
import java.util.Map;

/** The most that each cluster may still use of each limit. It is committed before any share is raised, and stands for a cluster that does not answer. */
public record RecordedShares(List<Limit> limits) {
    public static final RecordedShares NONE = new RecordedShares(List.of());

    public record Limit(LimitId id, Map<String, Share> byCluster) {}

    /**
     * A share, in what its cluster counts.
     *
     * @param whole what the whole limit came to there
     * @param scale what the whole limit came to there, when it came to the others' scales on theirs. It converts between clusters
     */
    public record Share(long amount, long whole, long scale) {}
}
