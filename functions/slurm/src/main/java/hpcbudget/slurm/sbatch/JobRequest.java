package hpcbudget.slurm.sbatch;

import hpcbudget.core.cluster.PartitionDefaults;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.slurm.sacct.Cells;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToLongFunction;
import java.util.function.ToLongFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a job asks for, from the {@code #SBATCH} lines of a script and from options, which win. */
public final class JobRequest {
    private static final Map<String, String> SHORT_NAMES = Map.of(
            "p",
            "partition",
            "A",
            "account",
            "t",
            "time",
            "N",
            "nodes",
            "n",
            "ntasks",
            "c",
            "cpus-per-task",
            "G",
            "gpus",
            "q",
            "qos",
            "a",
            "array");
    private static final Pattern OPTION =
            Pattern.compile("(?:^|\\s)(?:--([a-z-]++)(?:=|\\s++(?!-))?|-([a-zA-Z])\\s*+)(\"[^\"]*+\"|\\S*+)");
    private static final Pattern TIME = Pattern.compile("(?:(\\d{1,3})-)?(\\d{1,6})(?::(\\d{1,2}))?(?::(\\d{1,2}))?");

    private static final long MAX_COUNT = 10_000_000;

    /** A value, and where it was given. */
    private record Given(String value, String place) {}

    private final Map<String, Given> options = new HashMap<>();

    /** As in {@code sbatch}, only the lines before the first command count. */
    public void readScript(String file, String text) {
        List<String> lines = text.lines()
                .takeWhile(line -> line.isBlank() || line.stripLeading().startsWith("#"))
                .toList();
        for (int index = 0; index < lines.size(); index++) {
            Matcher option = OPTION.matcher(
                    lines.get(index).startsWith("#SBATCH")
                            ? lines.get(index).substring("#SBATCH".length()).split("\\s#", 2)[0]
                            : "");
            while (option.find()) {
                set(
                        option.group(1) != null
                                ? option.group(1)
                                : SHORT_NAMES.getOrDefault(option.group(2), option.group(2)),
                        option.group(3).replace("\"", ""),
                        file + " line " + (index + 1));
            }
        }
    }

    /** The name is {@code sbatch}'s long one; or {@code total-cpus} or {@code total-mem}, which it has no option for. */
    public void set(String name, @Nullable String value, String place) {
        if (value != null) {
            options.put(name, new Given(value, place));
        }
    }

    /** Fills in what Slurm would: the partition, and then whatever that partition has a default for. */
    public void takeDefaults(List<PartitionDefaults> partitions) {
        partitions.stream()
                .filter(each -> text("partition").map(each.partition()::equals).orElse(each.isDefault()))
                .findFirst()
                .ifPresent(this::takeDefaults);
    }

    private void takeDefaults(PartitionDefaults defaults) {
        String place = "the defaults of partition " + defaults.partition();
        boolean hasGpus = gpus(1, 1) > 0;
        set("partition", defaults.partition(), place);
        if (defaults.seconds() > 0 && statesNone("time")) {
            set("time", Long.toString(defaults.seconds() / 60), place);
        }
        if (defaults.exclusive()) {
            set("exclusive", "", place);
        }
        if (hasGpus && defaults.cpusPerGpu() > 0 && statesNone("cpus-per-gpu", "cpus-per-task")) {
            set("cpus-per-gpu", Long.toString(defaults.cpusPerGpu()), place);
        }
        if (!statesNone("total-mem", "mem", "mem-per-cpu", "mem-per-gpu")) {
            return;
        }
        if (hasGpus && defaults.megabytesPerGpu() > 0) {
            set("mem-per-gpu", defaults.megabytesPerGpu() + "M", place);
        } else if (defaults.megabytesPerCpu() > 0) {
            set("mem-per-cpu", defaults.megabytesPerCpu() + "M", place);
        } else if (defaults.megabytesPerNode() > 0) {
            set("mem", defaults.megabytesPerNode() + "M", place);
        }
    }

    private boolean statesNone(String... names) {
        return Stream.of(names).noneMatch(options::containsKey);
    }

    public Optional<String> text(String name) {
        return Optional.ofNullable(options.get(name)).map(Given::value);
    }

    /** Nothing if it has no time limit. */
    public Optional<Long> seconds() {
        return read("time", JobRequest::seconds).filter(seconds -> seconds > 0);
    }

    /** Its totals. Without a number of nodes, it takes as few of this size as hold its tasks and CPUs. */
    public Resources resources(long cpusPerNode, long megabytesPerNode, long gpusPerNode) {
        Optional<Long> stated = read("nodes", text -> number(text.split("-", 2)[0]))
                .or(() -> count("ntasks")
                        .flatMap(all -> count("ntasks-per-node").map(each -> ExactMath.ceilDiv(all, each))));
        long tasks = count("ntasks").orElse(count("ntasks-per-node").orElse(1L) * stated.orElse(1L));
        long cpus = count("total-cpus")
                .or(() -> count("cpus-per-gpu").map(each -> each * Math.max(1, gpus(stated.orElse(1L), tasks))))
                .orElse(tasks * count("cpus-per-task").orElse(1L));
        if (cpus > MAX_COUNT || cpus < 1 || tasks > MAX_COUNT) {
            throw new BadInputException(
                    "the job asks for more CPUs than any cluster has; check its numbers of tasks and nodes");
        }
        long nodes = stated.orElse(ExactMath.ceilDiv(cpus, cpusPerNode));
        // With a value, such as "user", the option only says whom the nodes may be shared with.
        boolean whole = text("exclusive").filter(String::isEmpty).isPresent() && cpusPerNode < Integer.MAX_VALUE;
        long heldCpus = whole ? Math.max(cpus, nodes * cpusPerNode) : cpus;
        long gpus = Math.min(MAX_COUNT, Math.max(gpus(nodes, tasks), whole ? nodes * gpusPerNode : 0));
        // To Slurm, no memory means all of it.
        long memory = read("total-mem", Cells::megabytes)
                .or(() -> read("mem", Cells::megabytes).map(each -> (each == 0 ? megabytesPerNode : each) * nodes))
                .or(() -> read("mem-per-cpu", Cells::megabytes).map(each -> each * heldCpus))
                .or(() -> read("mem-per-gpu", Cells::megabytes).map(each -> each * gpus))
                .orElse(0L);
        return new Resources(heldCpus, memory, gpus, nodes, cpus);
    }

    private long gpus(long nodes, long tasks) {
        return read("gpus", JobRequest::gpuCount)
                .or(() -> read("gpus-per-node", JobRequest::gpuCount).map(each -> each * nodes))
                .or(() -> read("gpus-per-task", JobRequest::gpuCount).map(each -> each * tasks))
                .or(() -> read(
                        "gres",
                        text -> Stream.of(text.split(",", -1))
                                        .filter(each -> each.equals("gpu") || each.startsWith("gpu:"))
                                        .mapToLong(JobRequest::gpuCount)
                                        .sum()
                                * nodes))
                .orElse(0L);
    }

    private Optional<Long> count(String name) {
        return read(name, JobRequest::number);
    }

    private Optional<Long> read(String name, ToLongFunction<String> parser) {
        return Optional.ofNullable(options.get(name)).map(given -> {
            try {
                return parser.applyAsLong(given.value());
            } catch (IllegalArgumentException e) {
                throw new BadInputException(given.place() + ": " + e.getMessage());
            }
        });
    }

    private static long number(String text) {
        if (!text.matches("[1-9]\\d{0,5}")) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " will not do; write a whole number from 1 to 999999");
        }
        return Long.parseLong(text);
    }

    /** The count in {@code 2}, {@code a100:2} or {@code gpu:a100:2}; a name alone is one. */
    private static long gpuCount(String text) {
        String last = text.substring(text.lastIndexOf(':') + 1);
        return last.equals("0") ? 0 : last.matches("[a-zA-Z].*") ? 1 : number(last);
    }

    /** Slurm reads {@code M}, {@code M:S} and {@code H:M:S}; and after days, {@code H}, {@code H:M} and {@code H:M:S}. Zero is no limit. */
    private static long seconds(String text) {
        if (text.matches("(?i)UNLIMITED|INFINITE|-1")) {
            return 0;
        }
        Matcher time = TIME.matcher(text);
        if (!time.matches()) {
            throw new IllegalArgumentException(Text.quote(text) + " is not a time limit; write D-HH:MM:SS");
        }
        IntToLongFunction part = group -> time.group(group) == null ? 0 : Long.parseLong(time.group(group));
        return time.group(1) == null && time.group(4) == null
                ? part.applyAsLong(2) * 60 + part.applyAsLong(3)
                : ((part.applyAsLong(1) * 24 + part.applyAsLong(2)) * 60 + part.applyAsLong(3)) * 60
                        + part.applyAsLong(4);
    }
}
