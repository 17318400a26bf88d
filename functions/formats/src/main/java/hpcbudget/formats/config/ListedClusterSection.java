package hpcbudget.formats.config;

import hpcbudget.core.cluster.ClusterKind;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Mode;
import hpcbudget.formats.input.Spelling;
import java.util.Optional;
import java.util.OptionalInt;

/** One of {@code clusters}. */
record ListedClusterSection(
        Mapping yaml,

        @Key(
                value = "What commands and reports call it. On ParallelCluster, its name there.",
                pattern = "[a-zA-Z][a-zA-Z0-9-]{0,59}",
                mismatch = "is not a cluster's name; use letters, digits and hyphens, starting with a letter")
        String name,

        @Key(value = "What manages it.", orElse = "parallelcluster")
        ClusterKind kind,

        @Key(value = "ssm in a stack; local for root on a machine with Slurm's commands on PATH.", orElse = "none")
        AdapterConfig.Transport transport,

        @Key("With local, the slurm.conf that leads to this cluster.")
        Optional<String> slurmConf,

        @Key("Whether limits are applied on it, in place of the site's mode.")
        Optional<Mode> mode,

        @Key(value = "Slurm's CPUs in one physical core, if it is not to be worked out.", min = 1, max = 8)
        OptionalInt cpusPerCore,

        @Key("An sacct dump to read in place of its accounting. Not in a stack.")
        Optional<UsageSection> usage,

        @Key("What its jobs cost, in place of the site's rates.")
        Optional<RatesSection> rates,

        @Key("The ceiling on its size.") Optional<ResizeSection> resize,

        @Key("For a cluster that has no bill: the dollars that a service unit costs on it.")
        Optional<Money> usdPerUnit) {

    static boolean hasJobs(Mapping yaml) {
        return yaml.has("usage")
                || yaml.optional("transport", text -> Spelling.choice(text, AdapterConfig.Transport.class))
                        .filter(transport -> transport != AdapterConfig.Transport.NONE)
                        .isPresent();
    }

    AdapterConfig.Connection toConnection() {
        if (slurmConf.isPresent() && transport != AdapterConfig.Transport.LOCAL) {
            throw yaml.error("slurmConf", "it is read only by local commands; add transport: local, or remove it");
        }
        return new AdapterConfig.Connection(
                name,
                kind,
                transport,
                usage.map(UsageSection::toDump),
                Optional.of(name).filter(unused -> kind != ClusterKind.SLURM),
                slurmConf);
    }
}
