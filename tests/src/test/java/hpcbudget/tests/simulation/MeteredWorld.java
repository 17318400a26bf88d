package hpcbudget.tests.simulation;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachinePrice;
import hpcbudget.core.metering.machine.MachineSize;
import hpcbudget.core.metering.machine.MachineTime;
import hpcbudget.core.metering.machine.Market;
import hpcbudget.core.metering.rate.NodePool;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Some days of arbitrary machines and jobs, and what the manual says that each job costs. Times are minutes from the first day.
 * Jobs take no notice of machines, so there is unmetered time, empty machines, and more jobs on a node than it can hold.
 */
final class MeteredWorld {
    static final LocalDate FIRST_DAY = LocalDate.of(2025, 3, 3);
    static final int DAY = 1440;
    static final int DAYS = 8;
    static final List<String> GROUPS = List.of("geo", "bio", "chem");
    private static final int NODES = 4;

    /** Its price changes once, as a Spot machine's does. */
    record Host(
            String id,
            int node,
            int cpus,
            int gpus,
            String tag,
            int start,
            int end,
            int repriced,
            long firstPrice,
            long laterPrice,
            int reported) {
        double perMinute(int minute) {
            return (minute < repriced ? firstPrice : laterPrice) / 1e6 / 60;
        }
    }

    /** Its CPUs and GPUs are those on each of its nodes. */
    record Task(int id, String account, List<Integer> nodes, int cpus, int gpus, int start, int end, int reported) {
        double share(Host host) {
            return Math.min(1, Math.max((double) cpus / host.cpus, host.gpus == 0 ? 0 : (double) gpus / host.gpus));
        }

        boolean ranOn(Host host) {
            return nodes.contains(host.node) && start < host.end && end > host.start;
        }
    }

    final boolean spread;
    final List<Host> hosts = new ArrayList<>();
    final List<Task> tasks = new ArrayList<>();
    final List<CostLine> bill = new ArrayList<>();
    private final int boot;
    private final int idle;

    MeteredWorld(Random random) {
        spread = random.nextInt(3) > 0;
        boot = random.nextInt(30);
        idle = random.nextInt(random.nextBoolean() ? 20 : 600);
        for (int node = 0; node < NODES; node++) {
            for (int start = random.nextInt(DAY); start < (DAYS - 1) * DAY; ) {
                int end = Math.min(DAYS * DAY, start + 1 + random.nextInt(random.nextInt(5) == 0 ? 4 * DAY : 500));
                hosts.add(new Host(
                        "i-" + hosts.size(),
                        node,
                        2 + random.nextInt(95),
                        8 * random.nextInt(2),
                        List.of("", "", "", "geo", "typo").get(random.nextInt(5)),
                        start,
                        end,
                        start + random.nextInt(end - start),
                        1 + random.nextInt(30_000_000),
                        1 + random.nextInt(30_000_000),
                        lateness(random)));
                start = end + random.nextInt(2) * random.nextInt(300);
            }
        }
        for (int id = 1, count = 10 + random.nextInt(200); id <= count; id++) {
            int start = random.nextInt((DAYS - 1) * DAY / 20) * 20;
            int node = random.nextInt(NODES);
            tasks.add(new Task(
                    id,
                    List.of("geo", "bio", "chem", "guest").get(random.nextInt(4)),
                    random.nextInt(6) == 0 ? List.of(node, (node + 1) % NODES) : List.of(node),
                    1 + random.nextInt(40),
                    random.nextInt(4) == 0 ? 1 + random.nextInt(8) : 0,
                    start,
                    Math.min(DAYS * DAY, start + 20 * (1 + random.nextInt(random.nextInt(25) == 0 ? 200 : 12))),
                    lateness(random)));
        }
        for (int line = 0; line < 5 * DAYS; line++) {
            bill.add(new CostLine(
                    FIRST_DAY.plusDays(line % DAYS),
                    line < DAYS ? "geo" : List.of("", "", "", "bio", "typo").get(random.nextInt(5)),
                    new Money(10_000L * (random.nextInt(200_000) - 5_000)),
                    new NodePool(List.of("", "q0", "q1", "gone").get(random.nextInt(4)), "", ""),
                    random.nextInt(8) == 0,
                    random.nextInt(400_000)));
        }
    }

    static Instant at(long minute) {
        return DateRange.startOf(FIRST_DAY).plusSeconds(60 * minute);
    }

    String yaml() {
        return """
                budgets: budgets.csv
                corePrice: {usdPerWeek: 16.8}
                costs: {file: costs.csv, split: jobs, idle: %s}
                usage: {file: jobs.txt}
                machines: {file: machines.csv, bootMinutes: %d, idleMinutes: %d}
                """.formatted(spread ? "spread" : "separate", boot, idle);
    }

    /** The jobs as sacct shows them at a time. */
    String dump(int now) {
        return tasks.stream()
                .filter(task -> task.start + task.reported <= now)
                .map(task -> String.join(
                        "|",
                        "" + task.id,
                        task.account,
                        "user" + task.id % 3,
                        "main",
                        task.end > now ? "RUNNING" : "COMPLETED",
                        "" + at(task.start).getEpochSecond(),
                        "" + at(task.start).getEpochSecond(),
                        task.end > now ? "Unknown" : "" + at(task.end).getEpochSecond(),
                        "" + 60 * (Math.min(now, task.end) - task.start),
                        "cpu=" + task.cpus * task.nodes.size() + ",gres/gpu=" + task.gpus * task.nodes.size() + ",node="
                                + task.nodes.size(),
                        task.nodes.stream().map(node -> "n" + node).collect(joining(","))))
                .collect(joining(
                        "\n",
                        "JobIDRaw|Account|User|Partition|State|Submit|Start|End|ElapsedRaw|AllocTRES|NodeList\n",
                        "\n"));
    }

    /** What has been reported by a time, each with the minute at which it first was. A machine's end can come before its description. */
    Stream<Map.Entry<Integer, Machine>> reports(int now) {
        return hosts.stream()
                .flatMap(host -> Stream.of(
                        Map.entry(host.start + host.reported, described(host, host.firstPrice, 0)),
                        Map.entry(
                                host.repriced + host.reported,
                                described(
                                        host, host.laterPrice, at(host.repriced).getEpochSecond())),
                        Map.entry(
                                host.end + host.node * host.node * 100,
                                Machine.timed(host.id, MachineTime.UNKNOWN, MachineTime.exact(at(host.end))))))
                .filter(report -> report.getKey() <= now);
    }

    /** Each job's dollars, worked out minute by minute with none of the product's code. */
    Map<String, Double> jobCosts() {
        Map<String, Double> costs = tasks.stream().collect(toMap(task -> "" + task.id, task -> 0.0));
        for (Host host : hosts) {
            List<Task> own = tasks.stream().filter(task -> task.ranOn(host)).toList();
            for (int minute = host.start; minute < host.end; minute++) {
                List<Task> payers = payers(own, minute);
                double shares =
                        payers.stream().mapToDouble(task -> task.share(host)).sum();
                for (Task task : payers) {
                    costs.merge(
                            "" + task.id,
                            host.perMinute(minute) * task.share(host) / (spread ? shares : Math.max(1, shares)),
                            Double::sum);
                }
            }
        }
        return costs;
    }

    double machineCost() {
        return hosts.stream()
                .mapToDouble(host -> IntStream.range(host.start, host.end)
                        .mapToDouble(host::perMinute)
                        .sum())
                .sum();
    }

    private List<Task> payers(List<Task> own, int minute) {
        List<Task> running = own.stream()
                .filter(task -> task.start <= minute && minute < task.end)
                .toList();
        if (!running.isEmpty() || !spread) {
            return running;
        }
        OptionalInt lastEnd =
                own.stream().mapToInt(Task::end).filter(end -> end <= minute).max();
        if (lastEnd.isPresent()) {
            return own.stream()
                    .filter(task -> task.end == lastEnd.getAsInt() && minute < task.end + idle)
                    .toList();
        }
        int firstStart = own.stream().mapToInt(Task::start).min().orElse(0);
        return own.stream()
                .filter(task -> task.start == firstStart && minute >= firstStart - boot)
                .toList();
    }

    private static Machine described(Host host, long price, long from) {
        return new Machine(
                host.id,
                "",
                "n" + host.node,
                new NodePool("q" + host.node % 2, "", ""),
                "",
                Market.SPOT,
                new MachineSize(host.cpus, 0, host.gpus),
                new MachinePrice(List.of(new MachinePrice.Step(from, new Money(price))), Money.ZERO),
                host.tag,
                MachineTime.exact(at(host.start)),
                MachineTime.UNKNOWN);
    }

    private static int lateness(Random random) {
        return random.nextInt(6) == 0 ? random.nextInt(3 * DAY) : 0;
    }
}
