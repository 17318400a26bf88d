package hpcbudget.core.report.status;

import hpcbudget.core.cluster.ClusterSize;
import hpcbudget.core.cluster.reconcile.Change;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One cluster after a cycle, at a site that lists its clusters.
 *
 * @param answeredAt the last cycle in which its head node answered, if there was one
 */
public record ClusterStatus(
        String name,
        State state,
        @Nullable Instant answeredAt,
        @Nullable ClusterSize resize,
        HeldJobs queues,
        List<Change> changes) {
    public enum State {
        ENFORCED,
        OBSERVED,
        /** It keeps the shares that it had. */
        UNREACHABLE,
        /** It has no transport, so it has no limits. */
        NOT_CONNECTED,
        /** Root has restored its earlier limits. */
        PAUSED,
        RETIRED;

        @Override
        public String toString() {
            return name().toLowerCase(Locale.ROOT).replace('_', ' ');
        }
    }

    ClusterStatus only(Set<String> accounts) {
        return new ClusterStatus(
                name,
                state,
                answeredAt,
                null,
                queues.only(accounts),
                changes.stream().filter(change -> change.isUnder(accounts)).toList());
    }

    ClusterStatus resized(ClusterStatus look) {
        return new ClusterStatus(name, state, answeredAt, look.resize, queues, changes);
    }

    ClusterStatus after(ClusterStatus earlier) {
        return new ClusterStatus(
                name,
                state,
                answeredAt,
                resize,
                queues,
                Stream.concat(
                                earlier.changes.stream().filter(change -> change.outcome() == Change.Outcome.MADE),
                                changes.stream())
                        .toList());
    }
}
