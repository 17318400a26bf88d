package hpcbudget.core.cluster.share;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import java.util.Optional;

/**
 * One thing that is divided. A balance is one thing whichever resource's minutes each cluster counts it in.
 *
 * @param association an account, or {@code account/user}
 * @param measure {@link #MINUTES}, or the resource of which so many may be held at once
 */
public record LimitId(String association, LimitSource source, String measure) {
    public static final String MINUTES = "minutes";

    /** Nothing for a value that holds on each cluster as it is, such as a QOS or a time limit. */
    public static Optional<LimitId> of(Proposal proposal) {
        SlurmField field = proposal.target().field();

        return field.isLimit() && proposal.value().limit() != Long.MAX_VALUE
                ? Optional.of(new LimitId(
                        proposal.target().object(), proposal.source(), field.isMinutes() ? MINUTES : field.resource()))
                : Optional.empty();
    }
}
