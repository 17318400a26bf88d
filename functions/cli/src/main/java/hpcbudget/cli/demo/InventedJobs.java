package hpcbudget.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Member;
import hpcbudget.core.group.Membership;
import hpcbudget.formats.report.Csv;
import hpcbudget.formats.store.Blobs;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Jobs, and the machines that they ran on, which come to what the bill says that a group spent on a day. */
final class InventedJobs {
    /** A queue, which has one kind of machine. */
    private record Queue(String cluster, String name, String instanceType, int cpus, int gpus, Money perHour) {}

    private static final Queue SMALL = new Queue("cpu", "small", "c7i.2xlarge", 8, 0, Money.of("0.357"));
    private static final Queue LARGE = new Queue("cpu", "large", "c7i.16xlarge", 64, 0, Money.of("2.856"));
    private static final Queue MEMORY = new Queue("cpu", "memory", "r7i.16xlarge", 64, 0, Money.of("4.234"));
    private static final Queue GPU = new Queue("gpu", "gpu", "g5.12xlarge", 48, 4, Money.of("5.67"));
    private static final Map<String, List<Queue>> QUEUES =
            Map.of("cs101", List.of(SMALL), "neuro", List.of(GPU, GPU, LARGE));
    private static final long HOUR = 3600;
    private static final long BOOT = 240;
    private static final long IDLE = 600;

    private final Map<String, List<String>> users;
    private final Random noise = new Random(2);
    private final Map<String, StringBuilder> dumps = new TreeMap<>();
    private final List<List<Object>> machines = new ArrayList<>();
    private int lastJob = 1000;

    InventedJobs(List<Member> members) {
        this.users = members.stream()
                .map(Member::membership)
                .collect(groupingBy(each -> each.group().folded(), mapping(Membership::user, toList())));
    }

    /** Each job has a machine to itself, and some use only part of it. */
    void add(LocalDate day, String group, Money cost) {
        List<Queue> queues = QUEUES.getOrDefault(group, List.of(LARGE, LARGE, MEMORY));
        List<String> members = users.getOrDefault(group, List.of("guest"));
        for (Money left = cost; ; ) {
            Queue queue = queues.get(noise.nextInt(queues.size()));
            long seconds = Math.min(
                    8 * HOUR + noise.nextInt(12 * (int) HOUR),
                    left.micros() * HOUR / queue.perHour().micros());
            if (seconds <= BOOT + IDLE) {
                return;
            }
            // The first members are the busiest.
            String user = members.get(Math.min(noise.nextInt(members.size()), noise.nextInt(members.size() + 1)));
            run(group, user, queue, DateRange.startOf(day).plusSeconds(noise.nextInt(4 * (int) HOUR)), seconds);
            left = left.minus(queue.perHour().scaled(seconds, HOUR));
        }
    }

    /** Writes the machines, and each cluster's jobs, that have been added since the last time. */
    void deliver(Blobs files) {
        files.put(
                "machines.csv",
                Csv.of(
                                List.of(
                                        "instance",
                                        "cluster",
                                        "node",
                                        "queue",
                                        "instanceType",
                                        "group",
                                        "cpus",
                                        "gpus",
                                        "usdPerHour",
                                        "start",
                                        "end"),
                                machines.stream())
                        .getBytes(UTF_8));
        for (String cluster : List.of(LARGE.cluster(), GPU.cluster())) {
            files.put(
                    cluster + ".txt",
                    ("JobID|Account|User|Partition|State|Submit|Start|End|ElapsedRaw|AllocTRES|NodeList\n"
                                    + dumps.getOrDefault(cluster, new StringBuilder()))
                            .getBytes(UTF_8));
        }
        machines.clear();
        dumps.clear();
    }

    private void run(String group, String user, Queue queue, Instant launch, long seconds) {
        int job = ++lastJob;
        String node = queue.name() + "-" + job % 100;
        machines.add(List.of(
                "i-" + job,
                queue.cluster(),
                node,
                queue.name(),
                queue.instanceType(),
                group,
                queue.cpus(),
                queue.gpus(),
                BigDecimal.valueOf(queue.perHour().micros(), 6),
                launch,
                launch.plusSeconds(seconds)));
        int parts = noise.nextInt(5) == 0 ? 2 : 1;
        long start = launch.getEpochSecond() + BOOT;
        long elapsed = seconds - BOOT - IDLE;
        String resources = "cpu=" + queue.cpus() / parts
                + (queue.gpus() == 0 ? "" : ",gres/gpu=" + queue.gpus() / parts) + ",node=1";
        dumps.computeIfAbsent(queue.cluster(), unused -> new StringBuilder())
                .append(Stream.of(
                                job,
                                group,
                                user,
                                queue.name(),
                                noise.nextInt(15) == 0 ? "FAILED" : "COMPLETED",
                                launch.getEpochSecond(),
                                start,
                                start + elapsed,
                                elapsed,
                                resources,
                                node)
                        .map(Object::toString)
                        .collect(joining("|", "", "\n")));
    }
}
