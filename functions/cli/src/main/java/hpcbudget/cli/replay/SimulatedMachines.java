package hpcbudget.cli.replay;

import hpcbudget.core.metering.machine.MeterRules;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** The like machines of one queue, which are billed from boot to shutdown. A job shares a busy machine where it can, then takes an idle one, and only then boots one. */
final class SimulatedMachines {
    static final MeterRules.Margins MARGINS = new MeterRules.Margins(Duration.ofMinutes(4), Duration.ofMinutes(10));

    /** One machine, which stays the same as jobs come and go. */
    static final class Machine {
        private final String name;
        private final long readyAt;
        private long freeCores;
        private long stopsAt;

        private Machine(String name, long readyAt, long cores) {
            this.name = name;
            this.readyAt = readyAt;
            this.freeCores = cores;
        }
    }

    /** The cores that a job has on a machine. */
    record Seat(Machine machine, long cores) {
        String node() {
            return machine.name;
        }

        long readyAt() {
            return machine.readyAt;
        }
    }

    private final long cores;
    private final NavigableMap<Long, Set<Machine>> sharedByFreeCores = new TreeMap<>();
    private final Deque<Machine> idle = new ArrayDeque<>();
    private long busy;
    private long booted;
    private long billedSeconds;

    SimulatedMachines(long cores) {
        this.cores = cores;
    }

    long nodesFor(long cpus) {
        return (cpus + cores - 1) / cores;
    }

    /** The most CPUs that a job can have under a cap on busy machines. */
    long widestUnder(long cap) {
        return cap < busy ? -1 : (cap - busy) * cores + (sharedByFreeCores.isEmpty() ? 0 : sharedByFreeCores.lastKey());
    }

    List<String> idleNodes() {
        return idle.stream().map(machine -> machine.name).toList();
    }

    long billedSeconds() {
        return billedSeconds;
    }

    List<Seat> take(long cpus, long now) {
        List<Seat> seats = new ArrayList<>();
        for (long left = cpus; left > 0; left -= cores) {
            long wanted = Math.min(left, cores);
            Map.Entry<Long, Set<Machine>> fitting = sharedByFreeCores.ceilingEntry(wanted);
            Machine machine = fitting != null ? fitting.getValue().iterator().next() : emptyMachine(now);
            change(machine, -wanted);
            seats.add(new Seat(machine, wanted));
        }
        return seats;
    }

    void release(List<Seat> seats, long now) {
        for (Seat seat : seats) {
            Machine machine = seat.machine();
            change(machine, seat.cores());
            if (machine.freeCores == cores) {
                busy--;
                machine.stopsAt = now + MARGINS.idle().toSeconds();
                idle.addLast(machine);
            }
        }
    }

    /** Bills a time in which no job starts or ends, and stops the machines that have idled for long enough. */
    void pass(long from, long to) {
        while (!idle.isEmpty() && idle.getFirst().stopsAt <= to) {
            billedSeconds += idle.removeFirst().stopsAt - from;
        }
        billedSeconds += (busy + idle.size()) * (to - from);
    }

    private Machine emptyMachine(long now) {
        busy++;
        return idle.isEmpty()
                ? new Machine("n" + ++booted, now + MARGINS.boot().toSeconds(), cores)
                : idle.removeLast();
    }

    private void change(Machine machine, long freed) {
        Set<Machine> alike = sharedByFreeCores.get(machine.freeCores);
        if (alike != null && alike.remove(machine) && alike.isEmpty()) {
            sharedByFreeCores.remove(machine.freeCores);
        }
        machine.freeCores += freed;
        if (machine.freeCores > 0 && machine.freeCores < cores) {
            sharedByFreeCores
                    .computeIfAbsent(machine.freeCores, unused -> new LinkedHashSet<>())
                    .add(machine);
        }
    }
}
