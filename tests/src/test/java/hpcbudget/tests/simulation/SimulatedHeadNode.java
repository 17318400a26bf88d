package hpcbudget.tests.simulation;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.UnavailableException;
import hpcbudget.slurm.Transport;
import java.time.InstantSource;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Speaks the head-node protocol over a table of values, for runs that are too long or too large for a real Slurm. */
public final class SimulatedHeadNode implements Transport {
    static final int NODES = 8;

    private static final String CONFIG = """
            ClusterName = lab
            SLURM_VERSION = 22.05.8
            AccountingStorageEnforce = associations,limits,qos,safe
            PriorityType = priority/multifactor
            PriorityWeightQOS = 100000
            PreemptType = preempt/qos
            """;

    /** What has run on the cluster. */
    public interface Workload {
        /** The jobs that were in the system between two times. */
        Stream<Job> between(long from, long to);

        long countedMinutes(String account, long now);

        default List<String> users(String account) {
            return List.of("ana");
        }

        default int nodes() {
            return NODES;
        }

        /** The lines of squeue. */
        default String queue(long now) {
            return "";
        }
    }

    /** By field and object, as in a plan. A value that is unset is absent. */
    final SortedMap<String, String> values = new TreeMap<>();

    final SortedMap<String, String> originals = new TreeMap<>();

    /** Accounts of no group, whose names hold what Slurm prints between fields and rows. Each has a runaway job. */
    final SortedSet<String> oddAccounts = new TreeSet<>();

    private final Map<String, String> parents;
    private final Workload workload;
    private final InstantSource clock;
    private long generation;
    private String published = "";

    public SimulatedHeadNode(Map<String, String> parents, Workload workload, InstantSource clock) {
        this.parents = new TreeMap<>(parents);
        this.workload = workload;
        this.clock = clock;
    }

    @Override
    public byte[] run(Verb verb, byte[] request) {
        List<List<String>> lines = words(request);
        if (verb == Verb.APPLY) {
            apply(lines, Integer.MAX_VALUE);
        }
        List<String> first = lines.get(1);
        if (first.get(0).equals("jobs")) {
            return answer(jobs(first));
        }
        if (lines.contains(List.of("no-report"))) {
            return answer(Map.of("errors", ""));
        }
        Map<String, String> sections = new HashMap<>(snapshot());
        if (first.get(0).equals("with-jobs")) {
            sections.putAll(jobs(List.of("jobs", first.get(1), "now", first.get(2))));
        }
        return answer(sections);
    }

    static List<List<String>> words(byte[] request) {
        return new String(request, UTF_8)
                .lines()
                .map(line -> List.of(line.split(" ", -1)))
                .toList();
    }

    /** Makes no more than that many of a plan's changes. */
    void apply(List<List<String>> plan, int most) {
        long number = Long.parseLong(plan.get(2).get(1));
        if (number <= generation || Long.parseLong(plan.get(3).get(1)) < now()) {
            throw new UnavailableException("The plan is stale.");
        }
        generation = number;
        for (List<String> line : plan) {
            switch (line.get(0)) {
                case "remember" -> originals.putIfAbsent(key(line), line.get(3));
                case "forget" -> originals.remove(key(line));
                case "publish" -> published = line.get(1).equals("-") ? "" : line.get(1);
                default -> {}
            }
        }
        plan.stream()
                .filter(line -> line.get(0).equals("set"))
                .sorted(comparing(
                        line -> !line.get(1).equals("qos") ? 1 : line.get(3).equals("-") ? 2 : 0))
                .limit(most)
                .forEach(this::set);
    }

    static String key(List<String> line) {
        return line.get(1) + " " + line.get(2);
    }

    private void set(List<String> line) {
        if (!originals.containsKey(key(line))) {
            throw new AssertionError(line + " has no original on record");
        }
        values.put(key(line), line.get(3));
        if (line.get(1).equals("qos") && line.get(3).equals("-")) {
            values.keySet().removeAll(List.of("qos_preempts " + line.get(2), "qos_nodes " + line.get(2)));
        }
        values.remove(key(line), "-");
    }

    private Map<String, String> jobs(List<String> request) {
        long to = request.get(2).equals("now") ? now() : Math.min(now(), Long.parseLong(request.get(2)));
        int most = Integer.parseInt(request.get(3));
        List<Job> jobs =
                workload.between(Long.parseLong(request.get(1)), to).limit(most).toList();
        return jobs.size() == most
                ? Map.of("too-many-jobs", "")
                : Map.of(
                        "odd-names",
                        oddNames(),
                        "jobs",
                        Stream.concat(
                                        jobs.stream(),
                                        oddAccounts.stream()
                                                .map(name -> new Job(999_999, name, 9, 86_400, Long.MAX_VALUE, false)))
                                .map(job -> job.row(now(), workload.nodes()))
                                .collect(joining("", Job.HEADER, "")));
    }

    private Map<String, String> snapshot() {
        return Map.ofEntries(
                Map.entry(
                        "state",
                        "generation " + generation + "\npublished " + published + "\n"
                                + lines(originals.keySet(), key -> "original " + key + " " + originals.get(key))),
                Map.entry("config", "Configuration data as of " + now() + "\n" + CONFIG),
                Map.entry("odd-names", oddNames()),
                Map.entry(
                        "associations",
                        "root|||||normal|\n"
                                + oddAccounts.stream()
                                        .map(name -> name + "|root||cpu=1||normal|\n")
                                        .collect(joining()) + lines(parents.keySet(), this::association)),
                Map.entry(
                        "own-qos",
                        lines(
                                parents.keySet(),
                                account -> account + "|"
                                        + values.getOrDefault("account_qos " + account, "/")
                                                .replace('/', '|'))),
                Map.entry(
                        "qos",
                        "normal||||0|||cluster|||Normal\n"
                                + lines(
                                        values.subMap("qos ", "qos!").keySet(),
                                        key -> qos(key.substring("qos ".length())))),
                Map.entry(
                        "counters",
                        lines(
                                parents.keySet(),
                                account -> account + "||cpu=" + workload.countedMinutes(account, now()))),
                Map.entry(
                        "partitions",
                        "PartitionName=main QoS=" + values.getOrDefault("partition_qos main", "N/A")
                                + " DefaultTime=01:00:00 State=UP TotalCPUs=" + NODES * 72 + " TotalNodes=" + NODES),
                Map.entry(
                        "nodes",
                        lines(
                                IntStream.range(0, NODES)
                                        .mapToObj(node -> "n" + node)
                                        .toList(),
                                node -> "NodeName=" + node
                                        + " CoresPerSocket=72 CPUAlloc=0 CPUTot=72 RealMemory=147456 Sockets=1 State=IDLE+CLOUD+POWERED_DOWN Partitions=main")),
                Map.entry("walls", lines(parents.keySet(), this::wall)),
                Map.entry("errors", ""),
                Map.entry("queue", workload.queue(now())),
                Map.entry("comments", ""),
                Map.entry("ceiling", ""));
    }

    private String oddNames() {
        return oddAccounts.stream().filter(name -> name.contains("|")).collect(joining("\n"));
    }

    private String association(String account) {
        String qos = values.getOrDefault("account_qos " + account, "normal/").replace('/', '|');
        return String.join("|", account, parents.get(account), "", limits("account", account), qos)
                + "\n"
                + lines(
                        workload.users(account),
                        user -> String.join("|", account, "", user, limits("user", account + "/" + user), qos));
    }

    /** The columns GrpTRES and GrpTRESMins, of an account or a user. */
    private String limits(String kind, String object) {
        return Stream.of("s ", "_minutes ")
                .map(ending -> Stream.of("cpu", "node")
                        .map(resource -> tres(resource, kind + "_" + resource + ending + object))
                        .filter(limit -> !limit.isEmpty())
                        .collect(joining(",")))
                .collect(joining("|"));
    }

    private String wall(String account) {
        return Optional.ofNullable(values.get("account_max_wall " + account))
                .map(Long::valueOf)
                .map(minutes ->
                        "%s||%d-%02d:%02d:00".formatted(account, minutes / 1440, minutes / 60 % 24, minutes % 60))
                .orElse(account + "||");
    }

    private String qos(String name) {
        String definition = values.get("qos " + name);
        boolean base = definition.startsWith("base");
        return String.join(
                "|",
                name,
                tres("node", "qos_nodes " + name),
                "",
                "",
                base ? "1000|PartitionTimeLimit" : "0|",
                values.getOrDefault("qos_preempts " + name, ""),
                base ? "cluster" : "requeue",
                definition.contains(":") ? "cpu=" + definition.substring(definition.indexOf(':') + 1) : "",
                "1.000000",
                "hpcbudget");
    }

    private String tres(String resource, String key) {
        return values.containsKey(key) ? resource + "=" + values.get(key) : "";
    }

    private long now() {
        return clock.instant().getEpochSecond();
    }

    private static String lines(Collection<String> keys, UnaryOperator<String> line) {
        return keys.stream().map(line).collect(joining("\n"));
    }

    private static byte[] answer(Map<String, String> sections) {
        StringBuilder text = new StringBuilder("hpcbudget 1\n");
        new TreeMap<>(sections)
                .forEach((name, body) -> text.append(name)
                        .append(' ')
                        .append(body.length())
                        .append('\n')
                        .append(body));
        return text.append("end\n").toString().getBytes(UTF_8);
    }
}
