package hpcbudget.core.cluster;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;

/** Works out how many of Slurm's CPUs make one physical core. */
public final class CpusPerCore {
    private CpusPerCore() {}

    /**
     * The one figure that holds for every node.
     *
     * @param physicalCores the cores of an EC2 instance type, if they can be had
     * @throws UnavailableException if there is no such figure
     */
    public static int of(List<Node> nodes, Function<String, Optional<Long>> physicalCores) {
        SortedMap<Long, String> examples = new TreeMap<>();
        for (Node node : nodes) {
            long cores = node.ofParallelCluster()
                    ? node.instanceType()
                            .flatMap(physicalCores)
                            .orElseThrow(() -> new UnavailableException(
                                    "The physical cores of node " + node.name() + " are not known."))
                    : node.declaredCores();
            // A node may offer Slurm fewer CPUs than it has cores; each is then a whole core.
            examples.putIfAbsent(Math.max(1, node.cpus() / Math.max(1, cores)), node.name());
        }
        if (examples.isEmpty()) {
            throw new UnavailableException("Slurm lists no nodes.");
        }
        if (examples.size() > 1) {
            throw new UnavailableException("The nodes disagree: "
                    + examples.entrySet().stream()
                            .map(each -> each.getValue() + " has " + each.getKey())
                            .collect(joining(", "))
                    + ".");
        }
        return Math.toIntExact(examples.firstKey());
    }

    /** Asks the administrator for what {@link #of} could not work out. */
    public static Problem question(UnavailableException failure) {
        return Problem.failure(
                        "cluster/cpus-per-core",
                        "How many CPUs make a core is not known",
                        failure.reason()
                                + " Limits stay as they are until the configuration says how many of Slurm's CPUs make one physical core:"
                                + " 2 with hyperthreading, else 1. Where nodes differ, 1 is the cautious choice.")
                .withFix("cluster:\n  cpusPerCore: 1");
    }
}
