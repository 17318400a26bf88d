package hpcbudget.slurm.protocol;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.TimeRules;
import hpcbudget.slurm.sacct.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads what bounds and counts the time of jobs. The columns here are those that the head-node script asks for. */
final class TimeRulesReader {
    private TimeRulesReader() {}

    static TimeRules read(HeadNodeResponse answer) {
        Pairs config = answer.config();
        List<List<String>> walls = withWall(answer, "walls", 3);
        String halfLife = config.text("PriorityDecayHalfLife");
        String reset = config.text("PriorityUsageResetPeriod").toLowerCase(Locale.ROOT);
        return new TimeRules(
                walls.stream()
                        .filter(row -> row.get(1).isEmpty())
                        .collect(toMap(
                                row -> row.get(0), row -> Durations.seconds(row.get(2)) / 60, (one, other) -> one)),
                walls.stream()
                        .filter(row -> !row.get(1).isEmpty())
                        .map(row -> row.get(0))
                        .collect(toSet()),
                withWall(answer, "qos-walls", 2).stream().map(row -> row.get(0)).collect(toSet()),
                answer.partitions()
                        .filter(pairs -> pairs.text("DefaultTime").contains(":"))
                        .map(pairs -> pairs.name("PartitionName"))
                        .collect(toSet()),
                answer.partitions()
                        .collect(toMap(
                                pairs -> pairs.name("PartitionName"),
                                pairs -> overTime(pairs.text("OverTimeLimit"))
                                        .or(() -> overTime(config.text("OverTimeLimit")))
                                        .orElse(Duration.ZERO),
                                (one, other) -> one)),
                halfLife.contains(":") ? Duration.ofSeconds(Durations.seconds(halfLife)) : Duration.ZERO,
                reset.matches("none|now") ? "" : reset);
    }

    private static List<List<String>> withWall(HeadNodeResponse answer, String section, int columns) {
        return answer.rowsIfAny(section, columns)
                .filter(row -> !row.get(columns - 1).isEmpty())
                .toList();
    }

    /** The cluster's is written {@code 5 min}, and a partition's {@code 5}, or {@code NONE} if the cluster's holds. */
    private static Optional<Duration> overTime(String text) {
        return text.matches("\\d+( min)?")
                ? Optional.of(Duration.ofMinutes(Long.parseLong(text.replace(" min", ""))))
                : text.equals("UNLIMITED") ? Optional.of(TimeRules.UNLIMITED) : Optional.empty();
    }
}
