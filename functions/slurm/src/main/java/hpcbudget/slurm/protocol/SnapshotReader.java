package hpcbudget.slurm.protocol;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.HeadNodeState;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.Platform;
import hpcbudget.core.cluster.Qos;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.SlurmSetting;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.slurm.sacct.Cells;
import hpcbudget.slurm.sacct.Durations;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads Slurm's text into a {@link ClusterSnapshot}. The columns here are those that the head-node script asks for. */
public final class SnapshotReader {

    /** For a job that is not eligible to start. */
    private static final Instant NOT_YET = Instant.parse("9999-01-01T00:00:00Z");

    /** Slurm prints a waiting job's flag, if it has one, in place of PENDING. */
    private static final Set<String> WAITING = Set.of("PENDING", "EXPEDITING", "REQUEUED");

    /** Such a job has ended, or is set aside until someone releases it. */
    private static final Set<String> NOT_QUEUED = Set.of(
            "COMPLETING", "STAGE_OUT", "REQUEUE_FED", "REQUEUE_HOLD", "RESV_DEL_HOLD", "REVOKED", "SPECIAL_EXIT");

    /** When Slurm starts a job that has no time limit, it may give it a year. So much time left is taken for no limit. */
    private static final long ENDLESS_MINUTES = Duration.ofDays(300).toMinutes();

    /** slurmctld dates its configuration at the moment at which it is asked for it. */
    private static final Pattern CLOCK = Pattern.compile("^Configuration data as of (\\d{1,12})$");

    private SnapshotReader() {}

    public static ClusterSnapshot read(HeadNodeResponse answer, Platform platform) {
        try {
            Fleet fleet = FleetReader.read(answer);
            Pairs config = answer.config();
            List<Node> nodes =
                    fleet.machines().stream().map(Fleet.NodeState::node).toList();
            return new ClusterSnapshot(
                    config(config, platform),
                    AccountingReader.accounts(answer),
                    AccountingReader.qos(answer),
                    answer.partitions()
                            .flatMap(answer.orUnreadable(pairs -> PartitionReader.read(pairs, config, nodes)))
                            .toList(),
                    nodes,
                    answer.rowsEndingInText("queue", 14)
                            .filter(row -> !NOT_QUEUED.contains(row.get(5)))
                            .flatMap(answer.orUnreadable(SnapshotReader::job))
                            .toList(),
                    comments(answer),
                    fleet,
                    recentUse(answer),
                    state(answer),
                    TimeRulesReader.read(answer),
                    new ClusterSnapshot.Reading(clock(answer), answer.unreadable()));
        } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException | DateTimeException e) {
            throw HeadNodeResponse.damaged(Text.quote(String.valueOf(e.getMessage())));
        }
    }

    private static Map<Long, String> comments(HeadNodeResponse answer) {
        return answer.rowsEndingInText("comments", 2)
                .filter(row -> row.get(0).matches("\\d+") && !row.get(1).matches("\\s*|\\(null\\)|N/A"))
                .collect(
                        toMap(row -> Long.valueOf(row.get(0)), row -> row.get(1).strip(), (one, other) -> one));
    }

    private static Optional<Set<ClusterSnapshot.RecentUser>> recentUse(HeadNodeResponse answer) {
        return answer.has("recent-use")
                ? Optional.of(answer.rows("recent-use", 3)
                        .map(row -> new ClusterSnapshot.RecentUser(row.get(0), row.get(1), row.get(2)))
                        .collect(toSet()))
                : Optional.empty();
    }

    private static Optional<Instant> clock(HeadNodeResponse answer) {
        return answer.lines("config")
                .flatMap(line -> CLOCK.matcher(line).results())
                .findFirst()
                .map(found -> Instant.ofEpochSecond(Long.parseLong(found.group(1))));
    }

    private static SlurmConfig config(Pairs config, Platform platform) {
        return new SlurmConfig(
                new ClusterId(config.name("ClusterName")),
                platform,
                config.text("SLURM_VERSION"),
                config.lowerCaseSet("AccountingStorageEnforce"),
                config.lowerCaseSet("AccountingStorageTRES"),
                config.lowerCaseSet("PriorityFlags"),
                Stream.of(SlurmConfig.Feature.values())
                        .filter(feature -> has(config, feature))
                        .collect(toSet()));
    }

    private static boolean has(Pairs config, SlurmConfig.Feature feature) {
        boolean multifactor = config.text("PriorityType").equals("priority/multifactor");
        return switch (feature) {
            case SCHEDULES_MEMORY -> PartitionReader.schedulesMemory(config);
            case MULTIFACTOR -> multifactor;
            case MAX_TRES -> config.lowerCaseSet("PriorityFlags").contains("max_tres");
            case PREEMPTS_BY_QOS -> config.text("PreemptType").equals("preempt/qos");
            case WEIGHS_QOS -> multifactor && !config.text("PriorityWeightQOS").matches("0?");
        };
    }

    private static QueuedJob job(List<String> row) {
        boolean pending = WAITING.contains(row.get(5));
        String since = row.get(pending ? 6 : 7);
        Resources resources = Cells.resources(row.get(9).equals("N/A") ? "" : row.get(9), 1, 1);
        // A job that has just passed its limit shows INVALID.
        OptionalLong left = row.get(8).contains(":")
                ? OptionalLong.of(ExactMath.ceilDiv(Durations.seconds(row.get(8)), 60))
                : row.get(8).equals("INVALID") ? OptionalLong.of(0) : OptionalLong.empty();
        return new QueuedJob(
                Long.parseLong(row.get(0)),
                row.get(11),
                Instant.ofEpochSecond(Long.parseLong(row.get(1))),
                row.get(2),
                row.get(3),
                row.get(4),
                pending,
                since.matches("\\d+") ? Instant.ofEpochSecond(Long.parseLong(since)) : NOT_YET,
                pending || left.orElse(0) < ENDLESS_MINUTES ? left : OptionalLong.empty(),
                resources.cpus(),
                resources.gpus(),
                resources.billing(),
                resources.nodes(),
                row.get(12).equals("NO"),
                Pairs.split(row.get(10)),
                row.get(13).strip());
    }

    private static HeadNodeState state(HeadNodeResponse answer) {
        long generation = 0;
        boolean paused = false;
        String command = "";
        String published = "";
        boolean hook = false;
        String ceiling = Qos.CEILING;
        Set<String> qosOfOthers = new HashSet<>();
        Map<String, Long> quotas = new HashMap<>();
        Map<SlurmTarget, SlurmValue> originals = new HashMap<>();
        for (String line : answer.lines("state").toList()) {
            List<String> words = List.of(line.split(" ", -1));
            switch (words.get(0)) {
                case "command" -> command = line.substring("command ".length());
                case "generation" -> generation = Long.parseLong(words.get(1));
                case "paused" -> paused = true;
                case "published" -> published = words.get(1);
                case "ceiling" -> ceiling = words.get(1);
                case "qos-of-others" -> qosOfOthers.add(words.get(1));
                case "quota-hook" -> hook = true;
                case "quota" -> quotas.put(words.get(1), Long.parseLong(words.get(2)));
                case "original" -> {
                    SlurmSetting original = HeadNodeRequests.setting(words.get(1), words.get(2), words.get(3));
                    originals.put(original.target(), original.value());
                }
                default -> throw HeadNodeResponse.damaged("its state has the line " + Text.quote(line));
            }
        }
        return new HeadNodeState(
                generation,
                paused,
                originals,
                command,
                published,
                hook ? Optional.of(quotas) : Optional.empty(),
                answer.linesIfAny("configured-qos").collect(toSet()),
                ceiling,
                qosOfOthers);
    }
}
