package hpcbudget.tests.lab;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import hpcbudget.core.cluster.ClusterKind;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.LocalTransport;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/**
 * A real Slurm with a CPU node and a GPU node, and a site on it. geo and tiny have allocations of 4 cores, so 5,760 units each; bio and oth have weekly budgets that buy 4 cores.
 */
public final class BudgetedLab implements AutoCloseable {
    public static final String NODES = """
        NodeName=n1 Port=@P10@ Sockets=1 CoresPerSocket=64 ThreadsPerCore=1 RealMemory=262144
        NodeName=gpu1 Port=@P13@ Sockets=1 CoresPerSocket=28 ThreadsPerCore=1 RealMemory=262144 Gres=gpu:a100:4
        PartitionName=main Nodes=n1 Default=YES DefaultTime=60
        PartitionName=gpu Nodes=gpu1 DefaultTime=60
        """;
    public static final String SAFE = "AccountingStorageEnforce=associations,limits,qos,safe\n";
    public static final String BUDGETS = "group,weeklyBudget\nbio,100\noth,100\n";

    /** A unit for a CPU-hour, and 256 for an hour of the GPU node. */
    public static final String RATES = """
        rates:
          unitsPerNodeHour: 64
          nodeTypes:
            - {name: main, partitions: main, cpus: 64}
            - {name: gpu, partitions: gpu, cpus: 28, gpus: 4, factor: 4}
        """;

    private static final Pattern PARTITION_LINE = Pattern.compile("# In slurm.conf, on the line PartitionName=(.+):");

    private final SlurmLab slurm;
    private final CliSandbox site;
    private ClusterKind kind = ClusterKind.PARALLELCLUSTER;

    public BudgetedLab(Path folder) {
        this(folder, NODES, SAFE);
    }

    public BudgetedLab(Path folder, String nodes, String settings) {
        slurm = new SlurmLab(nodes, settings);
        slurm.addAccounts("geo,tiny,bio,oth");
        site = new CliSandbox(folder, slurm.environment())
                .write("budgets.csv", BUDGETS)
                .write("costs.csv", "date,group,cost\n");
        configure(RATES);
    }

    public SlurmLab slurm() {
        return slurm;
    }

    public CliSandbox site() {
        return site;
    }

    /** Writes the configuration for another kind of cluster, whose fixes are printed in its own form. */
    public void configure(ClusterKind kind, String more) {
        this.kind = kind;
        configure(more);
    }

    /** Writes the configuration, with these sections added. */
    public void configure(String more) {
        LocalDate today = LocalDate.now(UTC);
        site.write(
                "hpcbudget.yaml",
                """
        mode: enforce
        budgets: budgets.csv
        corePrice: {usdPerWeek: 25}
        costs: {file: costs.csv}
        cluster: {transport: local, cpusPerCore: 1, kind: %3$s}
        allocations:
          - {group: geo, cores: 4, burst: 4, start: %1$s, end: %2$s}
          - {group: tiny, cores: 4, start: %1$s, end: %2$s}
        """.formatted(today, today.plusYears(1), kind.name().toLowerCase(Locale.ROOT)) + more);
    }

    /** Runs a cycle, which may fail, and gives one group's status. */
    public JsonNode cycle(String group) {
        return site.run("run --json")
                .json()
                .get("groups")
                .valueStream()
                .filter(each -> each.get("name").asText().equals(group))
                .findFirst()
                .orElseThrow();
    }

    /** All that the doctor finds. */
    public List<JsonNode> findings() {
        return site.run("doctor --json")
                .json()
                .get("checks")
                .valueStream()
                .flatMap(check -> check.get("problems").valueStream())
                .toList();
    }

    /** The fix that the doctor prints under a title. */
    public String fix(String title) {
        return findings().stream()
                .filter(problem -> problem.get("title").asText().equals(title))
                .findFirst()
                .orElseThrow()
                .get("fix")
                .asText();
    }

    public ClusterSnapshot snapshot() {
        return new HeadNode(new LocalTransport(slurm.environment()), kind.platform("lab")).observe();
    }

    /** Does what an administrator does with a printed fix, and restarts Slurm. */
    public void paste(String fix) {
        if (kind == ClusterKind.SLURM) {
            pasteIntoSlurmConf(fix);
        } else {
            pasteIntoParallelCluster(fix);
        }
    }

    /** Each comment says where the lines beneath it go. */
    private void pasteIntoSlurmConf(String fix) {
        Consumer<String> place = slurm::run;
        boolean restarted = false;
        for (String line : fix.lines().toList()) {
            Matcher partition = PARTITION_LINE.matcher(line);
            if (partition.matches()) {
                place = pairs -> Stream.of(pairs.split(" ", -1))
                        .map(pair -> pair.split("=", 2))
                        .forEach(pair -> set(partition.group(1), pair[0], pair[1]));
            } else if (line.startsWith("# In slurm.conf, in place of")) {
                place = setting -> {
                    String[] pair = setting.split("=", 2);
                    set(pair[0], pair[1]);
                };
            } else if (line.startsWith("# Then give every node the new file")) {
                slurm.run("scontrol reconfigure");
                slurm.restartController();
                restarted = true;
                place = slurm::run;
            } else if (!line.startsWith("#")) {
                place.accept(line);
            }
        }
        if (!restarted) {
            slurm.restartController();
        }
    }

    /** Also does what ParallelCluster does with its YAML. */
    private void pasteIntoParallelCluster(String fix) {
        List<String> lines = fix.lines().filter(line -> !line.startsWith("#")).toList();
        List<String> before =
                lines.stream().takeWhile(line -> !line.equals("Scheduling:")).toList();
        List<String> yaml = lines.stream()
                .skip(before.size())
                .takeWhile(line -> line.equals("Scheduling:") || line.startsWith(" "))
                .toList();
        before.forEach(slurm::run);
        if (!yaml.isEmpty()) {
            update(new ObjectMapper().valueToTree(new Yaml().load(String.join("\n", yaml))));
        }
        slurm.restartController();
        lines.stream().skip((long) before.size() + yaml.size()).forEach(slurm::run);
    }

    private void update(JsonNode yaml) {
        JsonNode settings = yaml.at("/Scheduling/SlurmSettings");
        if (settings.path("EnableMemoryBasedScheduling").asBoolean()) {
            set("SelectTypeParameters", "CR_CPU_Memory");
        }
        settings.path("CustomSlurmSettings")
                .forEach(setting -> setting.properties()
                        .forEach(each -> set(each.getKey(), each.getValue().asText())));
        yaml.at("/Scheduling/SlurmQueues")
                .forEach(queue -> queue.get("CustomSlurmSettings")
                        .properties()
                        .forEach(each -> set(
                                queue.get("Name").asText(),
                                each.getKey(),
                                each.getValue().asText())));
    }

    /** Replaces a line of slurm.conf, or with no value removes it. Slurm is not told. */
    public void set(String key, String value) {
        edit(text -> text.replaceAll("(?m)^" + key + "=.*\n", "") + (value.isEmpty() ? "" : key + "=" + value + "\n"));
    }

    /** Likewise for a setting of a partition. */
    public void set(String partition, String key, String value) {
        edit(text -> text.lines()
                .map(line -> line.startsWith("PartitionName=" + partition + " ")
                        ? line.replaceAll(" " + key + "=\\S*", "") + (value.isEmpty() ? "" : " " + key + "=" + value)
                        : line)
                .collect(joining("\n", "", "\n")));
    }

    private void edit(UnaryOperator<String> change) {
        Path file = slurm.folder().resolve("etc/slurm.conf");
        Shell.write(file, change.apply(Shell.read(file)));
    }

    @Override
    public void close() {
        slurm.close();
    }
}
