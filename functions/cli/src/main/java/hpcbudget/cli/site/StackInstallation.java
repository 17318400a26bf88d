package hpcbudget.cli.site;

import static java.util.stream.Collectors.toMap;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.stack.BucketConfiguration;
import hpcbudget.aws.stack.FunctionClient;
import hpcbudget.aws.storage.StackStore;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.doctor.RateDraft;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.formats.api.FunctionEvent;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.store.JsonStore;
import java.time.Instant;
import java.time.InstantSource;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.services.cloudformation.CloudFormationClient;
import software.amazon.awssdk.services.cloudformation.model.CloudFormationException;
import software.amazon.awssdk.services.cloudformation.model.Output;
import software.amazon.awssdk.services.sts.StsClient;

/** A deployed stack. Its function does the work, so that nobody else needs the right to reach the head node. */
public final class StackInstallation implements Installation {

    private final String name;
    private final Clients clients;
    private final InstantSource clock;
    private final Optional<String> cluster;
    private final Map<String, String> outputs;

    public StackInstallation(String name, Clients clients, InstantSource clock, Optional<String> cluster) {
        this.cluster = cluster;
        this.name = name;
        this.clients = clients;
        this.clock = clock;
        this.outputs = new HashMap<>(AwsErrors.to("CloudFormation", this::outputs));
    }

    @Override
    public CycleStatus run(Optional<Instant> at, boolean dryRun) {
        return function()
                .ask(FunctionEvent.fromCommandLine(
                        dryRun ? FunctionEvent.Action.DRY_RUN : FunctionEvent.Action.RUN, at))
                .toStatus();
    }

    @Override
    public List<Check> examine() {
        return function()
                .ask(FunctionEvent.fromCommandLine(FunctionEvent.Action.DOCTOR, Optional.empty()))
                .toChecks();
    }

    @Override
    public RateDraft draftRates() {
        return function()
                .ask(FunctionEvent.fromCommandLine(FunctionEvent.Action.DRAFT_RATES, Optional.empty()))
                .toRates();
    }

    @Override
    public Optional<String> cluster() {
        return cluster;
    }

    @Override
    public String caller() {
        return AwsErrors.to(
                "STS",
                () -> clients.client(StsClient.class, StsClient::builder, clients.region())
                        .getCallerIdentity()
                        .arn());
    }

    @Override
    public InstantSource clock() {
        return clock;
    }

    @Override
    public Settings settings() {
        return configuration().settings();
    }

    public Configuration configuration() {
        return bucketConfiguration().accept(new DryRunSession(store())).configuration();
    }

    @Override
    public Chargeback chargeback(YearMonth month, Optional<Instant> at) {
        return function().ask(FunctionEvent.chargeback(month, at)).toChargeback();
    }

    @Override
    public JsonStore store() {
        return new StackStore(clients, output("Table"), output("Bucket")).open(clock, ReleasedAtExit::new);
    }

    public BucketConfiguration bucketConfiguration() {
        return new BucketConfiguration(clients.s3(), output("Bucket"));
    }

    @Override
    public void close() {}

    private Map<String, String> outputs() {
        CloudFormationClient client =
                clients.client(CloudFormationClient.class, CloudFormationClient::builder, clients.region());
        try {
            return client.describeStacks(request -> request.stackName(name)).stacks().get(0).outputs().stream()
                    .collect(toMap(Output::outputKey, Output::outputValue));
        } catch (CloudFormationException e) {
            if (!"ValidationError".equals(e.awsErrorDetails().errorCode())) {
                throw e;
            }
            throw new BadInputException("--stack: there is no stack " + Text.quote(name) + " in " + clients.region()
                    + "; check the name, AWS_REGION and AWS_PROFILE");
        }
    }

    private String output(String key) {
        String value = outputs.get(key);
        if (value == null) {
            throw new BadInputException("--stack: " + name + " has no output " + key
                    + "; name the stack that hpcbudget deployed, not the cluster's");
        }
        return value;
    }

    /** Reads and writes another table, such as one that DynamoDB has restored, with the stack's bucket. */
    public StackInstallation withTable(String table) {
        outputs.put("Table", table);
        return this;
    }

    private FunctionClient function() {
        return new FunctionClient(clients, output("Function"));
    }
}
