package hpcbudget.formats.config;

import hpcbudget.core.group.Mode;
import hpcbudget.core.policy.resize.ResizeRules;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Reads the {@code resize} section. */
final class ResizeReader {
    private static final int MINUTES_IN_YEAR = 525_600;

    private enum OnQuota {
        HOLD,
        CANCEL
    }

    private ResizeReader() {}

    static Optional<ResizeRules> read(Section root, Mode mode) {
        Section resize = root.section(
                "resize",
                "partitions",
                "maxWorkers",
                "maxUsdPerHour",
                "workersPerMachine",
                "idleMinutes",
                "onQuota",
                "closeWhenIdleMinutes",
                "closeAfterHours");
        if (!root.has("resize")) {
            return Optional.empty();
        }
        List<String> partitions =
                resize.list("partitions", Scalars.matching("\\w[\\w.-]{0,127}", "a partition's name")).stream()
                        .distinct()
                        .toList();
        if (partitions.isEmpty()) {
            throw resize.error("resize.partitions is missing; name the partitions that grow and shrink");
        }
        if (!resize.has("maxWorkers") && !resize.has("maxUsdPerHour")) {
            throw resize.error("resize needs a ceiling; add maxWorkers or maxUsdPerHour");
        }
        OptionalInt workers = resize.number("maxWorkers", 0, 10_000_000);
        OptionalInt perMachine = resize.number("workersPerMachine", 1, 10_000);
        if (workers.isPresent() && perMachine.isPresent()) {
            ResizeRules.notWholeMachines(workers.getAsInt(), perMachine.getAsInt())
                    .ifPresent(refusal -> {
                        throw resize.error("maxWorkers", refusal);
                    });
        }
        return Optional.of(new ResizeRules(
                mode,
                partitions,
                workers,
                resize.optional("maxUsdPerHour", Scalars::price),
                perMachine,
                resize.optional("idleMinutes", Scalars.between(0, MINUTES_IN_YEAR))
                        .map(Duration::ofMinutes)
                        .orElse(ResizeRules.DEFAULT_IDLE),
                resize.optional("onQuota", Scalars.choice(OnQuota.class)).orElse(OnQuota.HOLD) == OnQuota.CANCEL,
                resize.optional("closeWhenIdleMinutes", Scalars.between(1, MINUTES_IN_YEAR))
                        .map(Duration::ofMinutes),
                resize.optional("closeAfterHours", Scalars.between(1, MINUTES_IN_YEAR))
                        .map(Duration::ofHours)));
    }
}
