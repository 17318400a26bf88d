package hpcbudget.formats.config;

import hpcbudget.core.common.Money;
import hpcbudget.core.group.Mode;
import hpcbudget.core.policy.resize.ResizeRules;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

record ResizeSection(
        Mapping yaml,

        @Key(
                value = "The partitions that share it.",
                pattern = "\\w[\\w.-]{0,127}",
                mismatch = "is not a partition's name",
                required = true)
        List<String> partitions,

        @Key("The most CPUs, in whole machines.") OptionalInt maxWorkers,

        @Key("The most that workers' machines may cost, On-Demand. If both are given, the lower binds.")
        Optional<Money> maxUsdPerHour,

        @Key(value = "For replay, and to have maxWorkers checked with no cluster.", min = 1, max = 10_000)
        OptionalInt workersPerMachine,

        @Key(value = "How long a machine may be wholly idle.", max = MINUTES_IN_YEAR, orElse = "5")
        int idleMinutes,

        @Key(value = "What becomes of a job that can never fit after a quota error.", orElse = "hold")
        OnQuota onQuota,

        @Key(value = "Close the partitions after this long with no job.", min = 1, max = MINUTES_IN_YEAR)
        Optional<Integer> closeWhenIdleMinutes,

        @Key(value = "Close the partitions after this long.", min = 1, max = MINUTES_IN_YEAR)
        Optional<Integer> closeAfterHours) {
    static final int MINUTES_IN_YEAR = 525_600;

    enum OnQuota {
        HOLD,
        CANCEL
    }

    ResizeRules toRules(Mode mode) {
        if (partitions.isEmpty()) {
            throw yaml.error("resize.partitions is missing; name the partitions that grow and shrink");
        }
        if (maxWorkers.isEmpty() && maxUsdPerHour.isEmpty()) {
            throw yaml.error("resize needs a ceiling; add maxWorkers or maxUsdPerHour");
        }
        ResizeRules.notWholeMachines(maxWorkers.orElse(0), workersPerMachine.orElse(1))
                .ifPresent(refusal -> {
                    throw yaml.error("maxWorkers", refusal);
                });
        return new ResizeRules(
                mode,
                partitions.stream().distinct().toList(),
                maxWorkers,
                maxUsdPerHour,
                workersPerMachine,
                Duration.ofMinutes(idleMinutes),
                onQuota == OnQuota.CANCEL,
                closeWhenIdleMinutes.map(Duration::ofMinutes),
                closeAfterHours.map(Duration::ofHours));
    }
}
