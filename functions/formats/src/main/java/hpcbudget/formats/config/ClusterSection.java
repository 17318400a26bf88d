package hpcbudget.formats.config;

import hpcbudget.core.cluster.ClusterKind;
import java.util.Optional;
import java.util.OptionalInt;

record ClusterSection(
        Mapping yaml,

        @Key(value = "ssm in a stack; local for root on the head node, with Slurm's commands on PATH.", orElse = "none")
        AdapterConfig.Transport transport,

        @Key(
                value = "ParallelCluster's name for the cluster. A stack uses its own.",
                pattern = "[a-zA-Z][a-zA-Z0-9-]{0,59}",
                mismatch = "is not a ParallelCluster name")
        Optional<String> name,

        @Key(value = "Slurm's CPUs in one physical core, if it is not to be worked out.", min = 1, max = 8)
        OptionalInt cpusPerCore,

        @Key(value = "What manages it.", orElse = "parallelcluster")
        ClusterKind kind) {}
