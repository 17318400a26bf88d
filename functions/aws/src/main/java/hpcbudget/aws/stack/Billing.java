package hpcbudget.aws.stack;

import hpcbudget.aws.billing.CostExplorerSource;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.doctor.BillingChecks;
import hpcbudget.aws.doctor.LaunchTemplateTags;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.cluster.QueueTags;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.formats.config.CostQuery;
import java.util.Optional;

/**
 * What a configuration asks of AWS's billing, whether the cycle runs in a stack or on one machine.
 *
 * @param query nothing if the bill does not come from AWS
 * @param cluster ParallelCluster's name for it, if that is known
 */
public record Billing(Clients clients, Optional<CostQuery> query, Optional<String> cluster) {
    public Optional<CostSource> source() {
        return query.map(
                asked -> new CostExplorerSource(clients.costExplorer(), asked, cluster.orElse(""), clients.region()));
    }

    public Optional<QueueTags> queueTags() {
        return query.map(CostQuery::tag)
                .flatMap(tag -> cluster.map(name -> new LaunchTemplateTags(clients.ec2(clients.region()), name, tag)));
    }

    public Optional<Check> check() {
        return query.map(asked -> new BillingChecks(clients.costExplorer()).tagsAreActive(asked));
    }
}
