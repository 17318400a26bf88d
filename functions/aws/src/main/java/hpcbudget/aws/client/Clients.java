package hpcbudget.aws.client;

import java.net.URI;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.awscore.client.builder.AwsClientBuilder;
import software.amazon.awssdk.awscore.client.builder.AwsSyncClientBuilder;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.SdkHttpClient;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.costexplorer.CostExplorerClient;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.pricing.PricingClient;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.ses.SesClient;
import software.amazon.awssdk.services.sesv2.SesV2Client;
import software.amazon.awssdk.services.ssm.SsmClient;

/** SDK clients, each built when it is first wanted, from the environment's credentials and region. */
public final class Clients {
    /** Billing and prices are served from here for every commercial region. */
    private static final Region BILLING = Region.US_EAST_1;

    private final Map<List<Object>, Object> built = new HashMap<>();

    private final Optional<URI> endpoint;
    private final AwsEnvironment environment = new AwsEnvironment();
    private @Nullable SdkHttpClient http;

    public Clients() {
        this(Optional.empty());
    }

    /** With an endpoint, every request goes there. */
    public Clients(Optional<URI> endpoint) {
        this.endpoint = endpoint;
    }

    public Region region() {
        return environment.region();
    }

    public CostExplorerClient costExplorer() {
        return client(CostExplorerClient.class, CostExplorerClient::builder, BILLING);
    }

    public PricingClient pricing() {
        return client(PricingClient.class, PricingClient::builder, BILLING);
    }

    public Ec2Client ec2(Region where) {
        return client(Ec2Client.class, Ec2Client::builder, where);
    }

    public SsmClient ssm() {
        return client(SsmClient.class, SsmClient::builder, region());
    }

    public S3Client s3() {
        return client(S3Client.class, S3Client::builder, region());
    }

    public DynamoDbClient dynamoDb() {
        return client(DynamoDbClient.class, DynamoDbClient::builder, region());
    }

    public SesClient ses(Region where) {
        return client(SesClient.class, SesClient::builder, where);
    }

    /** Only the newer interface says whether the account is in the sandbox. */
    public SesV2Client sesV2(Region where) {
        return client(SesV2Client.class, SesV2Client::builder, where);
    }

    public synchronized <C, B extends AwsClientBuilder<B, C> & AwsSyncClientBuilder<B, C>> C client(
            Class<C> type, Supplier<B> builders, Region where) {
        return type.cast(built.computeIfAbsent(List.of(type, where), unused -> {
            B builder = builders.get().region(where).httpClient(http()).credentialsProvider(environment);
            endpoint.ifPresent(builder::endpointOverride);
            try {
                return builder.build();
            } catch (IllegalArgumentException | SdkClientException e) {
                throw AwsEnvironment.unusable(e);
            }
        }));
    }

    /** Setting up TLS takes longer than most commands that need no AWS. */
    private SdkHttpClient http() {
        if (http == null) {
            http = UrlConnectionHttpClient.builder()
                    .connectionTimeout(Duration.ofSeconds(10))
                    .socketTimeout(Duration.ofSeconds(60))
                    .build();
        }
        return http;
    }
}
