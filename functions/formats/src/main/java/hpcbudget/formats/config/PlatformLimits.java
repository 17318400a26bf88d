package hpcbudget.formats.config;

import hpcbudget.core.app.Settings;
import hpcbudget.core.cluster.ClusterKind;
import java.util.List;
import java.util.OptionalInt;

/** Refuses what a kind of cluster cannot do, and what cannot be reached from where the cycle will run. */
record PlatformLimits(RootSection root) {
    void check(AdapterConfig adapters, Configuration.RunLocation location) {
        if (root.cluster().kind() == ClusterKind.PCS) {
            checkPcs(root.yaml(), root.cluster().yaml(), root.cluster().cpusPerCore());
        }
        root.clusters().stream()
                .filter(each -> each.kind() == ClusterKind.PCS)
                .forEach(each -> checkPcs(each.yaml(), each.yaml(), each.cpusPerCore()));
        checkBills(adapters, location);
        if (location == Configuration.RunLocation.STACK) {
            requireReachableFromStack();
        } else if (location == Configuration.RunLocation.THIS_MACHINE) {
            requireReachableFromHere(adapters);
        }
    }

    private void requireReachableFromStack() {
        root.mail().flatMap(MailSection::smtp).ifPresent(smtp -> {
            throw smtp.yaml().error("a stack sends its mail through SES; remove mail.smtp");
        });
        root.site().refuseDumps("a stack reads jobs from its cluster; remove this section");
        if (root.machines().flatMap(MachinesSection::file).isPresent()) {
            throw root.yaml().error("machines", "a stack cannot read a file of machines; use machines: {ec2: {}}");
        }
        if (root.costs().file().isPresent()) {
            throw root.costs()
                    .yaml()
                    .error("file", "a stack reads its bill from AWS; use costs: {costExplorer: {tag: YourTag}}");
        }
        root.site().refuse(AdapterConfig.Transport.LOCAL, "a stack reaches the head node through SSM; write ssm");
    }

    private void requireReachableFromHere(AdapterConfig adapters) {
        root.site()
                .refuse(
                        AdapterConfig.Transport.SSM,
                        "only a deployed stack can use ssm; add --stack NAME, or write local or none. For a site that needs no AWS, run hpcbudget init --files in another folder");
        boolean unnamed =
                adapters.clusters().stream().allMatch(each -> each.awsName().isEmpty());
        if (unnamed && adapters.ec2Machines().isPresent()) {
            throw root.yaml()
                    .error(
                            "machines",
                            "the cluster's name is needed to pick out its instances; add cluster: {name: YourCluster}, or --stack NAME");
        }
        if (unnamed && adapters.costQuery().filter(CostQuery::thisClusterOnly).isPresent()) {
            throw root.costs()
                    .yaml()
                    .error(
                            "costExplorer",
                            "the cluster's name is needed to pick out its cost; add cluster: {name: YourCluster}, or --stack NAME");
        }
    }

    private void checkBills(AdapterConfig adapters, Configuration.RunLocation location) {
        List<Settings.Cluster> clusters = root.site().settings();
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
