package hpcbudget.core.cluster;

import static java.util.stream.Collectors.joining;

import java.util.Collection;
import java.util.stream.Stream;

/** AWS ParallelCluster, which writes {@code slurm.conf} from the cluster's YAML. */
public record ParallelCluster() implements Platform {
    @Override
    public String slurmSettings(String... settings) {
        return "Scheduling:\n  SlurmSettings:\n    CustomSlurmSettings:\n"
                + Stream.of(settings)
                        .map(setting -> "      - " + setting + "\n")
                        .collect(joining());
    }

    @Override
    public String partitionSetting(Collection<String> partitions, String setting) {
        return "Scheduling:\n  SlurmQueues:\n"
                + partitions.stream()
                        .map(name -> "    - Name: " + name + "\n      CustomSlurmSettings:\n        " + setting + "\n")
                        .collect(joining());
    }

    @Override
    public String howToApply() {
        return "# In the cluster's configuration; then run pcluster update-cluster.\n";
    }

    @Override
    public String scheduleMemory() {
        return "Scheduling:\n  SlurmSettings:\n    EnableMemoryBasedScheduling: true\n";
    }
}
