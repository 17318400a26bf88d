package hpcbudget.aws.stack;

import hpcbudget.aws.billing.BilledClusters;
import hpcbudget.aws.billing.CostExplorer;
import hpcbudget.aws.billing.CostExplorerSource;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.doctor.BillingChecks;
import hpcbudget.aws.doctor.LaunchTemplateTags;
import hpcbudget.aws.ec2.Ec2Instances;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.cluster.ClusterAddress;
import hpcbudget.core.cluster.ClusterKind;
import hpcbudget.core.cluster.QueueTags;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.metering.instance.InstancePorts;
import hpcbudget.core.metering.instance.InstanceRules;
import hpcbudget.formats.config.AdapterConfig;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.config.CostQuery;
import hpcbudget.slurm.HeadNode;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** What a configuration asks of AWS's billing, whether the cycle runs in a stack or on one machine. */
public final class Billing {
    private final Clients clients;
    private final Optional<CostQuery> query;
    private final CostRules rules;
    private final Optional<AdapterConfig.Ec2Machines> machines;

    /** By their names in the configuration. */
    private final Map<String, ClusterAddress> billed = new LinkedHashMap<>();

    private final List<String> withoutId = new ArrayList<>();

    /**
     * A cluster with a price of its own is left out, or its jobs would be charged twice.
     *
     * @param inStack where the stack has a cluster. A ParallelCluster that it does not have is still known by its name.
     */
    public Billing(
            Clients clients,
            Configuration configuration,
            Function<AdapterConfig.Connection, Optional<ClusterAddress>> inStack) {
        this.clients = clients;
        this.query = configuration.adapters().costQuery();
        this.rules = configuration.settings().costs();
        this.machines = configuration.adapters().ec2Machines();
        for (AdapterConfig.Connection cluster : configuration.adapters().clusters()) {
            boolean ownPrice = configuration
                    .settings()
                    .on(cluster.name())
                    .cluster()
                    .usdPerUnit()
                    .isPresent();
            if (cluster.kind() == ClusterKind.SLURM || ownPrice) {
                continue;
            }
            Optional<ClusterAddress> address = inStack.apply(cluster);
            if (address.isEmpty() && cluster.kind() == ClusterKind.PARALLELCLUSTER) {
                address = cluster.awsName().map(ClusterAddress::parallelCluster);
            }
            if (address.isPresent()) {
                billed.put(cluster.name(), address.get());
            } else {
                withoutId.add(cluster.awsName().orElse("a cluster of kind " + Text.word(cluster.kind())));
            }
        }
    }

    /** Nothing if the bill does not come from AWS. */
    public Optional<CostSource> source() {
        return query.map(this::bill);
    }

    public Optional<QueueTags> queueTags(String cluster) {
        if (query.filter(asked -> asked.category() != null).isPresent()) {
            return Optional.of(QueueTags.UNKNOWN);
        }
        ClusterAddress address = billed.get(cluster);
        if (address == null || address.kind() != ClusterKind.PARALLELCLUSTER) {
            return Optional.empty();
        }
        return query.map(CostQuery::tag)
                .map(tag -> new LaunchTemplateTags(clients.ec2(clients.region()), address.id(), tag));
    }

    /** Nothing if the cluster's machines do not come from EC2, or no head node can name their nodes. */
    public Optional<InstancePorts> instances(String cluster, Optional<HeadNode> headNode, InstantSource clock) {
        ClusterAddress address = billed.get(cluster);
        if (address == null || machines.isEmpty() || headNode.isEmpty()) {
            return Optional.empty();
        }
        InstanceRules wanted = new InstanceRules(
                address, query.map(CostQuery::tag), machines.get().reservationPrices());
        return Optional.of(new InstancePorts(wanted, new Ec2Instances(clients, clock), headNode.get()));
    }

    public List<Check> checks(LocalDate today) {
        List<Check> checks = new ArrayList<>();
        query.ifPresent(asked -> {
            checks.add(BillingChecks.billCanBeRead(bill(asked), today));
            checks.add(new BillingChecks(explorer()).tagsAreActive(asked, clusters(asked)));
            if (asked.tag() != null) {
                billed.values().stream()
                        .filter(address -> address.kind() == ClusterKind.PCS)
                        .forEach(address -> checks.add(BillingChecks.queuesOfPcs(address.name(), asked.tag())));
            }
        });
        return checks;
    }

    private CostExplorerSource bill(CostQuery asked) {
        return new CostExplorerSource(explorer(), asked, rules.idle(), clusters(asked), clients.region());
    }

    private BilledClusters clusters(CostQuery asked) {
        return BilledClusters.of(billed.values(), asked.earlierClusters(), withoutId);
    }

    private CostExplorer explorer() {
        return new CostExplorer(clients.costExplorer());
    }
}
