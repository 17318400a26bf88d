package hpcbudget.aws.stack;

import hpcbudget.aws.billing.PriceListCatalogue;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.doctor.HeadNodeChecks;
import hpcbudget.aws.doctor.RecipientChecks;
import hpcbudget.aws.doctor.SenderChecks;
import hpcbudget.aws.ec2.Ec2Instances;
import hpcbudget.aws.headnode.HeadNodeFinder;
import hpcbudget.aws.headnode.RunCommand;
import hpcbudget.aws.headnode.SsmTransport;
import hpcbudget.aws.headnode.TransferUrls;
import hpcbudget.aws.mail.Ses;
import hpcbudget.aws.mail.SesMailer;
import hpcbudget.aws.storage.DynamoDbTable;
import hpcbudget.aws.storage.S3Blobs;
import hpcbudget.core.app.ClusterPorts;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.doctor.Doctor;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.ClusterAddress;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.instance.InstanceEvents;
import hpcbudget.core.metering.instance.InstanceRepository;
import hpcbudget.core.metering.instance.InstanceRules;
import hpcbudget.core.metering.job.JobSource;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.store.Store;
import hpcbudget.core.store.StoreReader;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.config.AdapterConfig;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.report.FileExports;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.Transport;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Connects a configuration to the stack's resources. */
final class StackPorts {
    /** Enough to record that a command's outcome is not known, and to give up the lease. */
    private static final Duration AFTER_THE_LAST_COMMAND = Duration.ofSeconds(20);

    private final Deployment deployment;
    private final Clients clients;
    private final InstantSource clock;

    StackPorts(Deployment deployment, Clients clients, InstantSource clock) {
        this.deployment = deployment;
        this.clients = clients;
        this.clock = clock;
    }

    Store store() {
        return new JsonStore(new DynamoDbTable(clients.dynamoDb(), deployment.table()), bucket(), clock);
    }

    BucketConfiguration configuration() {
        return new BucketConfiguration(clients.s3(), deployment.bucket());
    }

    /** The five-minute rule is made at synthesis, which cannot see the configuration. */
    Optional<Problem> missingRule(Configuration configuration) {
        return configuration.settings().clusters().stream()
                .flatMap(cluster -> cluster.resize().stream())
                .findFirst()
                .filter(rules -> !deployment.resizes())
                .map(
                        rules -> Problem.warning(
                                "resize/rule",
                                "The stack has no five-minute rule",
                                "Idle machines and quota errors are looked at only once an hour. Deploy the stack again with -c resize=true."));
    }

    /** The same holds for the rule that passes on EC2's events. */
    Optional<Problem> missingEvents(Configuration configuration) {
        return configuration
                .adapters()
                .ec2Machines()
                .filter(ec2 -> !deployment.meters())
                .map(
                        ec2 -> Problem.warning(
                                "meter/rule",
                                "The stack gets no events from EC2",
                                "Machines are looked at only once an hour, so a short one may be missed, or get only Slurm's rough times. Deploy the stack again with -c meter=true."));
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

    List<Check> examine(Configuration configuration, StoreReader store, LocalDate today, Instant killedAt) {
        AdapterConfig adapters = configuration.adapters();
        List<Check> checks = new ArrayList<>(billing(configuration).checks(today));
        configuration
                .settings()
                .mail()
                .ifPresent(mail ->
                        checks.addAll(mailChecks(mail, configuration.settings().directory(today))));
        adapters.ec2Machines()
                .ifPresent(ec2 -> checks.add(new Check(
                        "EC2's events reach the meter",
                        missingEvents(configuration).stream().toList())));
        adapters.clusters().stream()
                .filter(cluster -> cluster.transport() == AdapterConfig.Transport.SSM)
                .forEach(cluster -> deployment
                        .addressOf(cluster)
                        .ifPresent(address -> checks.add(
                                HeadNodeChecks.isInSsm(new HeadNodeFinder(clients, address), cluster.name()))));

        checks.addAll(
                new Doctor(configuration.settings(), ports(configuration, killedAt), Repositories.reading(store), today)
                        .examine());
        return checks;
    }

    private List<Check> mailChecks(MailRules mail, GroupDirectory groups) {
        RecipientChecks recipients = new RecipientChecks(ses());
        List<Check> checks = new ArrayList<>(new SenderChecks(ses(), mail.from()).examine(deployment.sender()));
        checks.add(recipients.outOfSandbox());
        checks.add(recipients.noneIsSuppressed(Stream.concat(
                        Stream.of(mail.admin()), groups.groups().stream().flatMap(group -> group.owners().stream()))
                .toList()));
        return checks;
    }

    private Ses ses() {
        return new Ses(clients, deployment.mailRegion().orElseGet(clients::region));
    }

    private Billing billing(Configuration configuration) {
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
