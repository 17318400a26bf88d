package hpcbudget.slurm.protocol;

import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.Quota;
import hpcbudget.core.metering.rate.NodePool;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeParseException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The quota errors that ParallelCluster logs for its CreateFleet requests, and often leaves out of its events. An error names no node, but follows the line in which its process named the launch template. */
final class CreateFleetLog {
    /** Starts each log, whose times are the head node's own and name no zone. */
    private static final Pattern ZONE = Pattern.compile("zone ([+-](?:0\\d|1[0-4])[0-5]\\d)");

    /** The time, and from ParallelCluster 3.8 the process. */
    private static final Pattern START = Pattern.compile("(\\d{4}-\\d\\d-\\d\\d) ([\\d:]{8}),(\\d{3}) - (\\d*)");

    private static final Pattern TEMPLATE = Pattern.compile("'LaunchTemplateName': '([^']++)'");
    private static final Pattern ERROR = Pattern.compile("Error in CreateFleet request \\([^)]*+\\): (\\w++)");

    /** An event is written only when all of one round of launches has been tried. */
    private static final Duration UNTIL_THE_EVENT = Duration.ofMinutes(5);

    private final Map<String, NavigableMap<Instant, Quota>> byTemplate = new HashMap<>();

    CreateFleetLog(List<String> lines) {
        Map<String, String> templateOfProcess = new HashMap<>();
        ZoneOffset offset = ZoneOffset.UTC;
        for (String line : lines) {
            Matcher zone = ZONE.matcher(line);
            Matcher start = START.matcher(line);
            if (zone.matches()) {
                offset = ZoneOffset.of(zone.group(1));
                templateOfProcess.clear();
            } else if (start.lookingAt()) {
                String process = start.group(4);
                Optional<Instant> at = time(start, offset);
                first(TEMPLATE, line).ifPresent(template -> templateOfProcess.put(process, template));
                first(ERROR, line)
                        .flatMap(Quota::behind)
                        .ifPresent(quota -> at.ifPresent(time -> byTemplate
                                .computeIfAbsent(templateOfProcess.getOrDefault(process, ""), unused -> new TreeMap<>())
                                .put(time, quota)));
            }
        }
    }

    /** The quota error that its compute resource met just before a node was said to have failed. */
    Optional<Fleet.QuotaError> quotaErrorBehind(String cluster, String node, Instant failedAt) {
        NodePool pool = NodePool.of(node, "", "");
        return Optional.ofNullable(byTemplate.get(String.join("-", cluster, pool.queue(), pool.resource())))
                .map(errors -> errors.subMap(failedAt.minus(UNTIL_THE_EVENT), true, failedAt, true)
                        .lastEntry())
                .map(error -> new Fleet.QuotaError(node, error.getKey(), error.getValue()));
    }

    private static Optional<String> first(Pattern pattern, String line) {
        return pattern.matcher(line).results().findFirst().map(found -> found.group(1));
    }

    private static Optional<Instant> time(Matcher start, ZoneOffset offset) {
        try {
            return Optional.of(LocalDateTime.parse(start.group(1) + "T" + start.group(2) + "." + start.group(3))
                    .toInstant(offset));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
