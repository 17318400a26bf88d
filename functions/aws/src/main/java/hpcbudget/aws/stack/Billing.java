package hpcbudget.aws.stack;

import hpcbudget.aws.billing.CostExplorer;
import hpcbudget.aws.billing.CostExplorerSource;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.doctor.BillingChecks;
import hpcbudget.aws.doctor.LaunchTemplateTags;
import hpcbudget.aws.ec2.Ec2Instances;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.cluster.QueueTags;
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
import java.util.List;
import java.util.Optional;

/** What a configuration asks of AWS's billing, whether the cycle runs in a stack or on one machine. */
public final class Billing {
    private final Clients clients;
    private final Optional<CostQuery> query;
    private final CostRules rules;
    private final Optional<AdapterConfig.Ec2Machines> machines;
    private final Optional<String> cluster;

    /** The cluster is ParallelCluster's name for it, if that is known. */
    public Billing(Clients clients, Configuration configuration, Optional<String> cluster) {
        this.clients = clients;
        this.query = configuration.adapters().costQuery();
        this.rules = configuration.settings().costs();
        this.machines = configuration.adapters().ec2Machines();
        this.cluster = cluster;
    }

    /** Nothing if the bill does not come from AWS. */
    public Optional<CostSource> source() {
        return query.map(this::bill);
    }

    public Optional<QueueTags> queueTags() {
        if (query.filter(asked -> asked.category() != null).isPresent()) {
            return Optional.of(QueueTags.UNKNOWN);
        }
        return query.map(CostQuery::tag)
                .flatMap(tag -> cluster.map(name -> new LaunchTemplateTags(clients.ec2(clients.region()), name, tag)));
    }

    /** For the cluster of that name. Nothing if the machines do not come from EC2, or no head node can name their nodes. */
    public Optional<InstancePorts> instances(String name, Optional<HeadNode> headNode, InstantSource clock) {
        return machines.flatMap(ec2 -> headNode.map(nodes -> new InstancePorts(
                new InstanceRules(new ParallelCluster(), name, query.map(CostQuery::tag), ec2.reservationPrices()),
                new Ec2Instances(clients, clock),
                nodes)));
    }

    public List<Check> checks(LocalDate today) {
        return query.map(asked -> List.of(
                        BillingChecks.billCanBeRead(bill(asked), today),
                        new BillingChecks(explorer()).tagsAreActive(asked)))
                .orElse(List.of());
    }

    private CostExplorerSource bill(CostQuery asked) {
        return new CostExplorerSource(explorer(), asked, rules.idle(), cluster.orElse(""), clients.region());
    }

    private CostExplorer explorer() {
        return new CostExplorer(clients.costExplorer());
    }
}
