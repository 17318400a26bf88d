package hpcbudget.aws.stack;

import hpcbudget.aws.billing.PriceListCatalogue;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.ec2.Ec2Instances;
import hpcbudget.aws.headnode.HeadNodeFinder;
import hpcbudget.aws.headnode.RunCommand;
import hpcbudget.aws.headnode.SsmTransport;
import hpcbudget.aws.headnode.TransferUrls;
import hpcbudget.aws.mail.Ses;
import hpcbudget.aws.mail.SesMailer;
import hpcbudget.aws.storage.S3Blobs;
import hpcbudget.aws.storage.StackStore;
import hpcbudget.core.app.ClusterPorts;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.ClusterAddress;
import hpcbudget.core.metering.instance.InstanceEvents;
import hpcbudget.core.metering.instance.InstanceRepository;
import hpcbudget.core.metering.instance.InstanceRules;
import hpcbudget.core.metering.job.JobSource;
import hpcbudget.core.store.Store;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.config.AdapterConfig;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.report.FileExports;
import hpcbudget.formats.store.Blobs;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.Transport;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Map;
import java.util.Optional;

/** Connects a configuration to the stack's resources. */
record StackPorts(Deployment deployment, Clients clients, InstantSource clock) {
    /** Enough to record that a command's outcome is not known, and to give up the lease. */
    private static final Duration AFTER_THE_LAST_COMMAND = Duration.ofSeconds(20);

    Store store() {
        return new StackStore(clients, deployment.table(), deployment.bucket()).open(clock);
    }

    BucketConfiguration configuration() {
        return new BucketConfiguration(clients.s3(), deployment.bucket());
    }

    /** Events that no cycle will use would pile up. */
    void discardUnwantedEvents(Configuration configuration, StoreSession session) {
        if (deployment.meters() && configuration.adapters().ec2Machines().isEmpty()) {
            new Repositories(session).instances().discardEvents();
        }
    }

    /** It reads no configuration, which would take longer than all the rest. */
    InstanceEvents instanceEvents() {
        return new InstanceEvents(
                deployment.clusters().stream()
                        .filter(cluster -> cluster.ec2().isPresent())
                        .map(cluster -> new InstanceRules(cluster, Optional.empty(), Map.of()))
                        .toList(),
                new Ec2Instances(clients, clock),
                event -> InstanceRepository.add(store(), event));
    }

    Ports ports(Configuration configuration, Instant killedAt) {
        Billing billing = billing(configuration);
        return new Ports(
                billing.source(),
                new PriceListCatalogue(clients),
                configuration.adapters().clusters().stream()
                        .map(cluster -> ports(cluster, billing, killedAt))
                        .toList(),
                Optional.empty(),
                new SesMailer(ses()),
                new FileExports(bucket()),
                clock,
                work -> new Thread(work).start());
    }

    Ses ses() {
        return new Ses(clients, deployment.mailRegion().orElseGet(clients::region));
    }

    Billing billing(Configuration configuration) {
        return new Billing(clients, configuration, deployment::addressOf);
    }

    private ClusterPorts ports(AdapterConfig.Connection cluster, Billing billing, Instant killedAt) {
        Optional<HeadNode> headNode = cluster.transport() == AdapterConfig.Transport.SSM
                ? Optional.of(headNode(cluster, killedAt))
                : Optional.empty();
        return new ClusterPorts(
                cluster.name(),
                headNode.map(Cluster.class::cast),
                headNode.map(JobSource.class::cast),
                billing.queueTags(cluster.name()),
                billing.instances(cluster.name(), headNode, clock));
    }

    /** A cluster that the stack was not given is one that cannot be reached, so the others go on. */
    private HeadNode headNode(AdapterConfig.Connection cluster, Instant killedAt) {
        return deployment
                .addressOf(cluster)
                .map(address -> new HeadNode(
                        transport(address, killedAt), address.kind().platform(address.id())))
                .orElseGet(() -> new HeadNode((verb, request) -> {
                    throw deployment.lacks(cluster);
                }));
    }

    private Transport transport(ClusterAddress cluster, Instant killedAt) {
        return new SsmTransport(
                new RunCommand(
                        clients.ssm(), deployment.documentOf(cluster), clock, killedAt.minus(AFTER_THE_LAST_COMMAND)),
                new HeadNodeFinder(clients, cluster),
                bucket(),
                new TransferUrls(clients.region(), deployment.s3Endpoint(), deployment.bucket()));
    }

    private Blobs bucket() {
        return new S3Blobs(clients.s3(), deployment.bucket());
    }
}
