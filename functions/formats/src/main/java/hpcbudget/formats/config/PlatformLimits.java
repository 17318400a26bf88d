package hpcbudget.formats.config;

import hpcbudget.core.app.Settings;
import hpcbudget.core.cluster.ClusterKind;
import java.util.List;
import java.util.OptionalInt;

/** Refuses what a kind of cluster cannot do. */
record PlatformLimits(RootSection root) {
    void check(AdapterConfig adapters, Configuration.RunLocation location) {
        if (root.cluster().kind() == ClusterKind.PCS) {
            checkPcs(root.yaml(), root.cluster().yaml(), root.cluster().cpusPerCore());
        }
        root.clusters().stream()
                .filter(each -> each.kind() == ClusterKind.PCS)
                .forEach(each -> checkPcs(each.yaml(), each.yaml(), each.cpusPerCore()));
        checkBills(adapters, location);
    }

    private void checkBills(AdapterConfig adapters, Configuration.RunLocation location) {
        List<Settings.Cluster> clusters = new SiteClusters(root).settings();
        boolean picksOutCost =
                adapters.costQuery().filter(CostQuery::thisClusterOnly).isPresent();
        for (int index = 0; index < clusters.size(); index++) {
            Settings.Cluster cluster = clusters.get(index);
            Mapping yaml = root.clusters().isEmpty()
                    ? root.cluster().yaml()
                    : root.clusters().get(index).yaml();
            boolean billed = cluster.usdPerUnit().isEmpty();
            if (cluster.kind() == ClusterKind.PCS
                    && billed
                    && location == Configuration.RunLocation.THIS_MACHINE
                    && (picksOutCost || adapters.ec2Machines().isPresent())) {
                throw yaml.error(
                        "kind",
                        "PCS tags its cost and machines with ids that only a stack is given; add --stack NAME, or read them from costs.file and machines.file");
            }
            if (cluster.kind() == ClusterKind.SLURM && billed && picksOutCost) {
                throw yaml.error(
                        "kind",
                        "plain Slurm has no tag in the AWS bill, so its jobs would cost nothing; list it under clusters with a usdPerUnit");
            }
        }
        if (picksOutCost
                && clusters.stream().allMatch(each -> each.usdPerUnit().isPresent())
                && adapters.costQuery().orElseThrow().earlierClusters().isEmpty()) {
            throw root.yaml()
                    .error(
                            "costs",
                            "every cluster has a price of its own, so there is no bill to read; remove this section");
        }
    }

    private static void checkPcs(Mapping withResize, Mapping yaml, OptionalInt cpusPerCore) {
        if (withResize.has("resize")) {
            throw withResize.error(
                    "resize",
                    "PCS cannot be resized this way, because it writes its queues' settings itself and has no log of quota errors to read; remove this section, and set each compute node group's maxInstanceCount");
        }
        if (cpusPerCore.orElse(1) != 1) {
            throw yaml.error(
                    "cpusPerCore", "PCS always turns hyperthreading off, so each CPU is a core; write 1, or remove it");
        }
    }
}
