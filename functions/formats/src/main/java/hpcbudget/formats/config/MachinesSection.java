package hpcbudget.formats.config;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.machine.MeterRules;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

record MachinesSection(
        Mapping yaml,

        @Key("A table of the machines that ran. Not in a stack.")
        Optional<String> file,

        @Key("Takes the machines from EC2 instead. Write it as ec2: {}.")
        Optional<Ec2> ec2,

        @Key(
                value =
                        "How long before its first job a machine's time is that job's. Without it, Slurm's ResumeTimeout, or 10 where Slurm powers nothing down.",
                max = 120)
        OptionalInt bootMinutes,

        @Key(
                value =
                        "How long after a job an empty machine's time is that job's. Without it, Slurm's SuspendTime plus SuspendTimeout, or 10.",
                max = 1440)
        OptionalInt idleMinutes) {

    MeterRules toRules() {
        return new MeterRules(duration(bootMinutes), duration(idleMinutes));
    }

    Optional<AdapterConfig.Ec2Machines> toEc2() {
        yaml.requireOneOf("file", "ec2");
        return ec2.map(Ec2::toMachines);
    }

    private static Optional<Duration> duration(OptionalInt minutes) {
        return minutes.stream().mapToObj(Duration::ofMinutes).findFirst();
    }

    record Ec2(
            @Key("What machines cost in Capacity Blocks, and in reservations that are not billed as On-Demand.")
            List<Reservation> reservations) {
        AdapterConfig.Ec2Machines toMachines() {
            Map<String, Money> prices = new HashMap<>();
            for (Reservation reservation : reservations) {
                if (prices.put(reservation.id(), reservation.usdPerHour()) != null) {
                    throw reservation.yaml().error("id", reservation.id() + " is listed twice; keep one of its prices");
                }
            }
            return new AdapterConfig.Ec2Machines(Map.copyOf(prices));
        }
    }

    record Reservation(
            Mapping yaml,

            @Key(
                    value = "EC2's id for it.",
                    pattern = "cr-[0-9a-f]{8,17}",
                    mismatch = "is not a reservation; write its id, such as cr-0123456789abcdef0")
            String id,

            @Key("The price of one of its machines for an hour.")
            Money usdPerHour) {}
}
