package hpcbudget.formats.config;

import hpcbudget.core.cluster.ClusterKind;
import hpcbudget.core.common.Money;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Where things come from and are kept. Paths are relative to the configuration file.
 */
public record AdapterConfig(
        Optional<String> budgets,
        Optional<String> costFile,
        Optional<CostQuery> costQuery,

        Optional<String> machineFile,
        Optional<Ec2Machines> ec2Machines,
        List<Connection> clusters,
        String sqlite,
        String folder,
        String outbox,
        Optional<Smtp> smtp) {
    /**
     * How one cluster is reached.
     *
     * @param name as in its settings
     * @param awsName ParallelCluster's or PCS's name for it, where no stack supplies it
     * @param slurmConf the {@code slurm.conf} by which local commands find it, if that is not the one in the environment
     */
    public record Connection(
            String name,
            ClusterKind kind,
            Transport transport,
            Optional<Dump> dump,
            Optional<String> awsName,
            Optional<String> slurmConf) {}

    AdapterConfig on(String cluster) {
        return new AdapterConfig(
                budgets,
                costFile,
                costQuery,
                machineFile,
                ec2Machines,
                clusters.stream().filter(each -> each.name().equals(cluster)).toList(),
                sqlite,
                folder,
                outbox,
                smtp);
    }

    /** The first cluster's. */
    public Optional<Dump> dump() {
        return clusters.get(0).dump();
    }

    /** The machines are read from EC2. A reservation's price is for one machine and one hour, by its id. */
    public record Ec2Machines(Map<String, Money> reservationPrices) {}

    /** A mail server, which takes the place of the outbox. */
    public record Smtp(String host, int port, Security security, Optional<Login> login) {
        public enum Security {
            STARTTLS,
            TLS,
            NONE
        }

        public record Login(String user, String passwordFile) {}
    }

    /** How the head node is reached. */
    public enum Transport {
        NONE,
        LOCAL,
        SSM
    }

    /**
     * A file of {@code sacct} output, which stands in for the cluster's own accounting.
     *
     * @param columns their names, if the file has no header
     */
    public record Dump(String file, ZoneId zone, List<String> columns) {}
}
