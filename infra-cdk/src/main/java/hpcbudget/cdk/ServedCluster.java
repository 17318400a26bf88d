package hpcbudget.cdk;

import hpcbudget.core.cluster.ClusterAddress;
import hpcbudget.core.cluster.ClusterKind;
import hpcbudget.slurm.SlurmPaths;
import java.util.Optional;

/** One of the clusters that the stack may reach. */
record ServedCluster(ClusterAddress address, SlurmPaths paths) {
    /** A key such as {@code slurm.gpu} is for that cluster alone. The plain keys are for every ParallelCluster. */
    static ServedCluster of(ClusterAddress address, Context context) {
        Context own = key -> context.get(key + "." + address.name())
                .or(() -> context.get(key).filter(unused -> address.kind() == ClusterKind.PARALLELCLUSTER));
        Optional<String> given = own.get("slurm");
        Optional<String> slurm = switch (address.kind()) {
            case PARALLELCLUSTER -> given.or(() -> Optional.of("/opt/slurm"));
            // An image can hold several versions, and only the cluster's own is sure to work.
            case PCS ->
                Optional.of(given.orElseThrow(() ->
                        new IllegalArgumentException("give the folder of the version of Slurm that " + address.name()
                                + " runs: -c slurm." + address.name() + "=/opt/aws/pcs/scheduler/slurm-25.05")));
            case SLURM -> given;
        };
        return new ServedCluster(
                address,
                new SlurmPaths(
                        slurm.orElse("/usr/local") + "/bin",
                        slurm.filter(unused -> address.kind() != ClusterKind.PCS)
                                .map(folder -> folder + "/etc/slurm.conf"),
                        own.get("state"),
                        own.get("resumeEvents").orElse("/var/log/parallelcluster/slurm_resume.events")));
    }
}
