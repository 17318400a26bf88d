package hpcbudget.formats.config;

import hpcbudget.core.metering.machine.MeterRules;
import java.time.Duration;
import java.util.Optional;
import java.util.OptionalInt;

record MachinesSection(
        @Key("A table of the machines that ran. Not in a stack.")
        String file,

        @Key(value = "How long before its first job a machine's time is that job's. Without it, 10.", max = 120)
        OptionalInt bootMinutes,

        @Key(value = "How long after a job an empty machine's time is that job's. Without it, 10.", max = 1440)
        OptionalInt idleMinutes) {
    MeterRules toRules() {
        return new MeterRules(duration(bootMinutes), duration(idleMinutes));
    }

    private static Optional<Duration> duration(OptionalInt minutes) {
        return minutes.stream().mapToObj(Duration::ofMinutes).findFirst();
    }
}
