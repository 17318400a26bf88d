package hpcbudget.slurm.protocol;

import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.Quota;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds the quota errors in ParallelCluster's events, each a line of JSON that lists nodes under the codes with which they failed to start. */
final class LaunchFailureReader {
    private static final Pattern TIME = Pattern.compile("\"datetime\":\\s*+\"([^\"]++)\"");
    private static final Pattern CLUSTER = Pattern.compile("\"cluster-name\":\\s*+\"([^\"]++)\"");
    private static final Pattern NODES_BY_CODE = Pattern.compile("\"(\\w++)\":\\s*+\\{[^{\\[]*+\\[([^\\]]*+)\\]");
    private static final Pattern NODE_NAME = Pattern.compile("\"name\":\\s*+\"([^\"]++)\"");

    /** What an event says when CreateFleet started too few machines, whatever EC2's reason was. */
    private static final Set<String> VAGUE = Set.of("InsufficientInstanceCapacity", "LimitedInstanceCapacity");

    private final CreateFleetLog log;

    private LaunchFailureReader(CreateFleetLog log) {
        this.log = log;
    }

    static List<Fleet.QuotaError> read(HeadNodeResponse answer) {
        LaunchFailureReader reader = new LaunchFailureReader(
                new CreateFleetLog(answer.linesIfAny("create-fleet").toList()));
        return Stream.of("resume-events", "clustermgtd-events")
                .flatMap(answer::linesIfAny)
                .flatMap(reader::quotaErrors)
                .toList();
    }

    /** The first line may be only the end of one, and then has no time. */
    private Stream<Fleet.QuotaError> quotaErrors(String event) {
        Instant at;
        try {
            at = OffsetDateTime.parse(field(TIME, event)).toInstant();
        } catch (DateTimeParseException e) {
            return Stream.empty();
        }
        String cluster = field(CLUSTER, event);
        return NODES_BY_CODE
                .matcher(event)
                .results()
                .flatMap(failure -> NODE_NAME
                        .matcher(failure.group(2))
                        .results()
                        .flatMap(node -> quotaError(failure.group(1), cluster, node.group(1), at).stream()));
    }

    private Optional<Fleet.QuotaError> quotaError(String code, String cluster, String node, Instant at) {
        return VAGUE.contains(code)
                ? log.quotaErrorBehind(cluster, node, at)
                : Quota.behind(code).map(quota -> new Fleet.QuotaError(node, at, quota));
    }

    private static String field(Pattern pattern, String event) {
        Matcher found = pattern.matcher(event);
        return found.find() ? found.group(1) : "";
    }
}
