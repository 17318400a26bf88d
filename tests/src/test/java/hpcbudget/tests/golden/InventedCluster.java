package hpcbudget.tests.golden;

import static java.util.stream.Collectors.joining;

import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** A cluster with a fixed history and bill. It takes every plan, and its queue is whatever the test says. */
final class InventedCluster {
    private static final long HOUR = 3600;
    private static final long DAY = 24 * HOUR;
    private static final long JANUARY_1 = Instant.parse("2025-01-01T00:00:00Z").getEpochSecond();
    private static final long MARCH_10 = Instant.parse("2025-03-10T00:00:00Z").getEpochSecond();
    private static final List<String> ACCOUNTS =
            List.of("astro", "bio", "chem", "climate", "geo", "materials", "old", "science", "visitor", "watch");
    private static final List<String> NODES = List.of(
            "main-dy-c-1",
            "main-dy-c-2",
            "main-dy-c-3",
            "main-dy-c-4",
            "main-dy-c-5",
            "main-st-c-1",
            "gpu-dy-g-1",
            "debug-dy-d-1");

    private record Job(
            long id, String account, String user, String partition, int cpus, long start, long end, String outcome) {
        String row(long now) {
            String resources = "billing=" + cpus + ",cpu=" + cpus + (partition.equals("gpu") ? ",gres/gpu=2" : "")
                    + ",mem=" + cpus * 2048 + "M,node=1";
            String node = partition + "-dy-" + (partition.equals("main") ? "c" : partition.substring(0, 1)) + "-1";
            return "lab|" + id + "|" + id + "|" + account + "|" + user + "|" + partition + "|normal|"
                    + (end > now ? "RUNNING" : outcome)
                    + "|" + (start - id % 7 * 600) + "|" + start + "|" + (end > now ? "Unknown" : Long.toString(end))
                    + "|"
                    + (Math.min(end, now) - start) + "|" + resources + "|" + node;
        }
    }

    /** By field and object, as in a plan. */
    private final SortedMap<String, String> values = new TreeMap<>(Map.of("account_cpus climate", "500"));

    private final SortedMap<String, String> originals = new TreeMap<>();
    private final SortedMap<String, String> quotas = new TreeMap<>();
    private final SortedMap<String, String> comments = new TreeMap<>();
    private final SortedMap<String, List<String>> queue = new TreeMap<>();
    private final List<Job> jobs = new ArrayList<>();
    private final InstantSource clock;
    private String generation = "0";
    private String published = "";
    private String resumeEvents = "";
    private boolean accountingIsDown;

    InventedCluster(InstantSource clock) {
        this.clock = clock;
        List<String> busy = List.of("astro", "bio", "chem", "climate", "geo", "materials");
        for (int week = 0; week < 11; week++) {
            for (int index = 0; index < busy.size(); index++) {
                long start = JANUARY_1 + (week * 7 + index % 2) * DAY + (index + 2) * HOUR;
                jobs.add(new Job(
                        100 + week * 10 + index,
                        busy.get(index),
                        (week + index) % 3 == 0 ? "lee" : "ana",
                        index == 1 && week % 2 == 0 ? "gpu" : "main",
                        8 + 4 * ((week + index) % 5),
                        start,
                        start + (9 + 3 * index) * HOUR + 77,
                        week == 8 && (index == 2 || index == 4) ? "NODE_FAIL" : "COMPLETED"));
            }
        }
        jobs.add(new Job(300, "visitor", "kim", "main", 4, MARCH_10 - 5 * DAY, MARCH_10 - 4 * DAY, "TIMEOUT"));
        jobs.add(new Job(301, "watch", "kim", "debug", 2, MARCH_10 + HOUR, MARCH_10 + 2 * HOUR, "FAILED"));
        jobs.add(new Job(302, "old", "kim", "main", 4, JANUARY_1 + 7 * DAY, JANUARY_1 + 8 * DAY, "COMPLETED"));
        jobs.add(new Job(303, "geo", "ana", "main", 8, MARCH_10 - 2 * HOUR, MARCH_10 + 30 * DAY, "COMPLETED"));
        // Enough short jobs beside that long one for their day to get a closed part.
        for (int id = 10_000; id < 12_010; id++) {
            jobs.add(new Job(
                    id, "visitor", "kim", "main", 1, MARCH_10 - 5 * HOUR, MARCH_10 - 5 * HOUR + 2, "COMPLETED"));
        }
    }

    /** Tagged cost, a shared queue, the head node, and cost that is no group's. */
    static String bill(String before, int climatePerDay) {
        StringBuilder bill = new StringBuilder("date,group,cost,queue,computeResource,instanceType,nodeType,hours\n");
        for (LocalDate day :
                LocalDate.of(2025, 1, 1).datesUntil(LocalDate.parse(before)).toList()) {
            if (day.getDayOfYear() % 7 == 1 || day.getDayOfYear() % 7 == 2) {
                bill.append(lines(
                        List.of(
                                "climate," + (day.getMonthValue() == 1 ? climatePerDay : 1150) + ".25,,,,,",
                                "astro,210.10,,,,,",
                                "chem,420,,,,,",
                                "materials,130.333333,,,,,",
                                "watch,75,,,,,",
                                "stranger,9.99,,,,,",
                                ",61.20,main,c,c5.9xlarge,Compute,40",
                                ",4.08,,,t3.large,HeadNode,24",
                                ",3.50,,,,,"),
                        line -> day + "," + line));
            }
        }
        return bill.toString();
    }

    String dump() {
        return sacct(jobs.stream()
                .filter(job -> job.id() < 10_000 && job.start() < now())
                .toList());
    }

    /** Each line is a job's id, account, user, QOS, CPUs, time limit, partition, and reason or {@code None}. */
    synchronized void setQueue(String table) {
        queue.clear();
        table.lines()
                .map(line -> List.of(line.split(" +", -1)))
                .forEach(job -> queue.put(job.get(0), new ArrayList<>(job)));
    }

    synchronized void editByHand(String key, String value) {
        values.put(key, value);
    }

    synchronized void hitQuota() {
        resumeEvents =
                "{\"datetime\": \"" + clock.instant() + "\", \"detail\": {\"error-details\": {\"VcpuLimitExceeded\":"
                        + " {\"count\": 1, \"nodes\": [{\"name\": \"main-dy-c-5\"}]}}}}\n";
    }

    synchronized void setAccountingDown(boolean down) {
        accountingIsDown = down;
    }

    synchronized String answer(List<String> request) {
        List<String> first = List.of(request.get(1).split(" ", -1));
        if (first.get(0).equals("jobs")) {
            return framed(Map.of("jobs", jobsBetween(first.get(1), first.get(2))));
        }
        request.forEach(line -> apply(List.of(line.split(" ", 4))));
        Map<String, String> sections = new HashMap<>(snapshot());
        if (first.get(0).equals("with-jobs")) {
            sections.put("jobs", jobsBetween(first.get(1), "now"));
        }
        return framed(sections);
    }

    private String jobsBetween(String first, String last) {
        long from = Long.parseLong(first);
        long to = last.equals("now") ? now() : Math.min(now(), Long.parseLong(last));
        return sacct(jobs.stream()
                .filter(job -> job.start() <= to && job.end() >= from)
                .toList());
    }

    private void apply(List<String> words) {
        String key = words.size() > 2 ? words.get(1) + " " + words.get(2) : "";
        switch (words.get(0)) {
            case "generation" -> generation = words.get(1);
            case "remember" -> originals.putIfAbsent(key, words.get(3));
            case "forget" -> originals.remove(key);
            case "set" -> {
                values.put(key, words.get(3));
                values.remove(key, "-");
            }
            case "publish" -> published = words.get(1).equals("-") ? "" : words.get(1);
            case "quota" -> quotas.put(words.get(1), words.get(2));
            case "comment" -> comments.put(words.get(1), words.size() > 3 ? "hpcbudget: " + words.get(3) : "");
            case "move" -> queue.get(words.get(1)).set(3, words.get(3));
            case "hold" -> queue.get(words.get(1)).set(7, "JobHeldAdmin");
            case "release" -> queue.get(words.get(1)).set(7, "Resources");
            case "requeue", "cancel" -> queue.remove(words.get(1));
            default -> {}
        }
    }

    private Map<String, String> snapshot() {
        Map<String, String> sections = new TreeMap<>();
        sections.put(
                "state",
                "command /opt/slurm/hpcbudget/head-node\nquota-hook\ngeneration " + generation + "\npublished "
                        + published + "\n"
                        + lines(originals.keySet(), key -> "original " + key + " " + originals.get(key))
                        + lines(quotas.keySet(), key -> "quota " + key + " " + quotas.get(key)));
        sections.put("errors", "");
        sections.put("config", """
                ClusterName = lab
                SLURM_VERSION = 22.05.8
                AccountingStorageEnforce = associations,limits,qos,safe
                AccountingStorageTRES = cpu,mem,node,billing,gres/gpu
                PriorityType = priority/multifactor
                PriorityFlags = MAX_TRES
                PriorityWeightQOS = 100000
                PreemptType = preempt/qos
                DefMemPerCPU = 2048
                SelectTypeParameters = CR_CPU_MEMORY
                """);
        sections.put(
                "associations", accountingIsDown ? "" : "root|||||normal|\n" + lines(ACCOUNTS, this::associations));
        sections.put(
                "own-qos",
                lines(
                        ACCOUNTS,
                        name -> name + "|" + value("account_qos", name, "/").replace('/', '|')));
        sections.put(
                "qos",
                "normal||||0|||cluster|||Normal\n"
                        + lines(values.subMap("qos ", "qos!").keySet(), key -> qos(key.substring("qos ".length()))));
        sections.put("counters", lines(ACCOUNTS, name -> name + "||cpu=6000,billing=7000"));
        sections.put("queue", lines(queue.values(), InventedCluster::queued));
        sections.put("comments", lines(queue.keySet(), id -> id + "|" + comments.getOrDefault(id, "")));
        sections.put(
                "partitions",
                partition("main", "TotalCPUs=216 TotalNodes=6 TRESBillingWeights=CPU=1.0,Mem=0.5G")
                        + partition("gpu", "TotalCPUs=36 TotalNodes=1 AllowAccounts=bio")
                        + partition("debug", "TotalCPUs=36 TotalNodes=1 AllowAccounts=watch"));
        sections.put("nodes", lines(NODES, InventedCluster::node));
        sections.put("ceiling", "QOS=hpcbudget-ceiling(5) GrpTRES=cpu=N(56),node=N(2)\n");
        sections.put("resume-events", resumeEvents);
        return sections;
    }

    private String associations(String name) {
        String parent = name.equals("astro") || name.equals("climate") ? "science" : "root";
        String qos = value("account_qos", name, "normal/").replace('/', '|');
        String minutes = (tres("cpu", "account_cpu_minutes", name) + ","
                        + tres("billing", "account_billing_minutes", name) + ","
                        + tres("gres/gpu", "account_gpu_minutes", name))
                .replaceAll("^,+|,+$|,(?=,)", "");
        return name + "|" + parent + "||" + tres("cpu", "account_cpus", name) + "|" + minutes + "|" + qos + "\n"
                + lines(
                        List.of("ana", "lee"),
                        user -> name + "||" + user + "|" + tres("cpu", "user_cpus", name + "/" + user) + "||" + qos);
    }

    private String qos(String name) {
        String definition = value("qos", name, "");
        boolean base = definition.startsWith("base");
        return String.join(
                "|",
                name,
                tres("node", "qos_nodes", name),
                "",
                "",
                base ? "1000|PartitionTimeLimit" : "0|",
                value("qos_preempts", name, ""),
                base ? "cluster" : "requeue",
                definition.contains(":") ? definition.replaceFirst(".*:", "cpu=") : "",
                "1.000000",
                "hpcbudget");
    }

    private String partition(String name, String rest) {
        return "PartitionName=" + name + " QoS=" + value("partition_qos", name, "N/A") + " DefaultTime=01:00:00 State="
                + value("partition_state", name, "UP") + " " + rest + "\n";
    }

    private static String node(String name) {
        String state = switch (name) {
            case "main-dy-c-1" -> "CPUAlloc=36 State=ALLOCATED+CLOUD";
            case "main-dy-c-2" -> "CPUAlloc=20 State=MIXED+CLOUD";
            case "main-dy-c-3" -> "CPUAlloc=0 State=IDLE+CLOUD LastBusyTime=" + MARCH_10;
            default -> "CPUAlloc=0 State=IDLE+CLOUD+POWERED_DOWN";
        };
        return "NodeName=" + name + " CoresPerSocket=36 Sockets=1 CPUTot=36 RealMemory=73728 " + state
                + (name.startsWith("gpu") ? " Gres=gpu:a100:4" : "") + " Partitions="
                + name.substring(0, name.indexOf('-'));
    }

    private static String queued(List<String> job) {
        boolean running = job.get(7).equals("None");
        String since = Long.toString(MARCH_10 - 2 * HOUR + Long.parseLong(job.get(0)));
        return String.join(
                "|",
                job.get(0),
                since,
                job.get(1),
                job.get(2),
                job.get(3),
                running ? "RUNNING" : "PENDING",
                since,
                running ? since : "N/A",
                job.get(5),
                "cpu=" + job.get(4) + ",mem=4G,node=" + (Integer.parseInt(job.get(4)) + 35) / 36 + ",billing="
                        + job.get(4),
                job.get(6),
                job.get(0),
                "OK",
                job.get(7));
    }

    private String sacct(List<Job> some) {
        return "Cluster|JobIDRaw|JobID|Account|User|Partition|QOS|State|Submit|Start|End|ElapsedRaw|AllocTRES|NodeList\n"
                + lines(some, job -> job.row(now()));
    }

    private String value(String field, String object, String otherwise) {
        return values.getOrDefault(field + " " + object, otherwise);
    }

    private String tres(String resource, String field, String object) {
        String value = value(field, object, "");
        return value.isEmpty() ? "" : resource + "=" + value;
    }

    private long now() {
        return clock.instant().getEpochSecond();
    }

    private static <T> String lines(Collection<T> items, Function<T, String> line) {
        return items.stream()
                .map(item -> line.apply(item).stripTrailing() + "\n")
                .collect(joining());
    }

    private static String framed(Map<String, String> sections) {
        return sections.entrySet().stream()
                .map(section -> section.getKey() + " " + section.getValue().length() + "\n" + section.getValue())
                .collect(joining("", "hpcbudget 1\n", "end\n"));
    }
}
