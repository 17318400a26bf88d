package hpcbudget.aws.stack;

import hpcbudget.aws.billing.PriceListCatalogue;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.doctor.HeadNodeChecks;
import hpcbudget.aws.doctor.MailChecks;
import hpcbudget.aws.headnode.HeadNodeFinder;
import hpcbudget.aws.headnode.SsmTransport;
import hpcbudget.aws.headnode.TransferUrls;
import hpcbudget.aws.mail.SesMailer;
import hpcbudget.aws.storage.DynamoDbTable;
import hpcbudget.aws.storage.S3Blobs;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.doctor.Doctor;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.common.Problem;
import hpcbudget.core.metering.job.JobSource;
import hpcbudget.core.store.Store;
import hpcbudget.core.store.StoreReader;
import hpcbudget.formats.config.AdapterConfig;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.report.FileExports;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.slurm.HeadNode;
import hpcbudget.slurm.Transport;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Connects a configuration to the stack's resources. */
final class StackPorts {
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
        return configuration
                .settings()
                .resize()
                .filter(rules -> !deployment.resizes())
                .map(
                        rules -> Problem.warning(
                                "resize/rule",
                                "The stack has no five-minute rule",
                                "Idle machines and quota errors are looked at only once an hour. Deploy the stack again with -c resize=true."));
    }

    Ports ports(Configuration configuration) {
        AdapterConfig adapters = configuration.adapters();
        Optional<HeadNode> headNode = adapters.transport() == AdapterConfig.Transport.SSM
                ? Optional.of(new HeadNode(transport()))
                : Optional.empty();
        return new Ports(
                billing(adapters).source(),
                new PriceListCatalogue(clients),
                headNode.map(Cluster.class::cast),
                headNode.map(JobSource.class::cast),
                Optional.empty(),
                billing(adapters).queueTags(),
                new SesMailer(clients::ses),
                new FileExports(bucket()),
                clock);
    }

    List<Check> examine(Configuration configuration, StoreReader store, LocalDate today) {
        AdapterConfig adapters = configuration.adapters();
        List<Check> checks = new ArrayList<>();
        billing(adapters).check().ifPresent(checks::add);
        configuration.settings().mail().ifPresent(mail -> {
            MailChecks ses = new MailChecks(clients.sesV2(), clients.region());
            checks.addAll(List.of(ses.senderIsVerified(mail.from(), deployment.sender()), ses.outOfSandbox()));
        });
        if (adapters.transport() == AdapterConfig.Transport.SSM) {
            checks.add(HeadNodeChecks.isInSsm(finder(), clients.ssm()));
        }

        checks.addAll(new Doctor(configuration.settings(), ports(configuration), Repositories.reading(store), today)
                .examine());
        return checks;
    }

    private Billing billing(AdapterConfig adapters) {
        return new Billing(clients, adapters.costQuery(), Optional.of(deployment.cluster()));
    }

    private Transport transport() {
        return new SsmTransport(
                clients.ssm(),
                deployment.document(),
                finder(),
                bucket(),
                new TransferUrls(clients.region(), deployment.s3Endpoint(), deployment.bucket()));
    }

    private HeadNodeFinder finder() {
        return new HeadNodeFinder(clients.ec2(clients.region()), deployment.cluster());
    }

    private Blobs bucket() {
        return new S3Blobs(clients.s3(), deployment.bucket());
    }
}
