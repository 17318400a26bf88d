package hpcbudget.cdk;

import java.util.Map;
import software.amazon.awscdk.ArnComponents;
import software.amazon.awscdk.Duration;
import software.amazon.awscdk.Stack;
import software.amazon.awscdk.aws_apigatewayv2_integrations.HttpLambdaIntegration;
import software.amazon.awscdk.services.apigatewayv2.HttpApi;
import software.amazon.awscdk.services.apigatewayv2.HttpRoute;
import software.amazon.awscdk.services.apigatewayv2.HttpRouteKey;
import software.amazon.awscdk.services.apigatewayv2.HttpStage;
import software.amazon.awscdk.services.apigatewayv2.ThrottleSettings;
import software.amazon.awscdk.services.iam.Role;
import software.amazon.awscdk.services.lambda.Alias;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.lambda.SnapStartConf;
import software.amazon.awscdk.services.logs.LogGroup;
import software.constructs.Construct;

/** The portal behind an HTTP API. Its function has a role of its own, which reaches no head node and changes no balance. */
final class PortalConstruct extends Construct {
    private static final int REQUESTS_A_SECOND = 50;

    private final String url;

    PortalConstruct(Construct scope, StackOptions options, PortalOptions portal, Storage storage, CycleFunction cycle) {
        super(scope, "Web");
        HttpApi api = HttpApi.Builder.create(this, "Api")
                .apiName(options.stackName())
                .createDefaultStage(false)
                .build();
        url = portal.url().orElse(api.getApiEndpoint());
        PortalOptions.Provider provider =
                portal.provider().orElseGet(() -> new UserPoolConstruct(this, url).provider());
        LogGroup log = FunctionParts.log(this);
        Role role = FunctionParts.role(this);
        storage.reading().forEach(role::addToPolicy);
        role.addToPolicy(storage.adding("submissions", "credentials", "revoked-credentials"));
        role.addToPolicy(
                IamStatements.allow("lambda:InvokeFunction", cycle.function().getFunctionArn()));
        role.addToPolicy(IamStatements.allow("logs:CreateLogStream logs:PutLogEvents", log.getLogGroupArn()));
        if (!provider.secretParameter().isEmpty()) {
            role.addToPolicy(IamStatements.allow(
                    "ssm:GetParameter",
                    Stack.of(this)
                            .formatArn(ArnComponents.builder()
                                    .service("ssm")
                                    .resource("parameter" + provider.secretParameter())
                                    .build())));
        }
        Map<String, String> environment = Map.of(
                "HPCBUDGET_TABLE",
                storage.table().getTableName(),
                "HPCBUDGET_BUCKET",
                storage.bucket().getBucketName(),
                "HPCBUDGET_FUNCTION",
                cycle.function().getFunctionName(),
                "HPCBUDGET_PORTAL_URL",
                url,
                "HPCBUDGET_ISSUER",
                provider.issuer(),
                "HPCBUDGET_CLIENT_ID",
                provider.clientId(),
                "HPCBUDGET_SECRET_PARAMETER",
                provider.secretParameter(),
                "HPCBUDGET_VERIFIED_DOMAINS",
                provider.verifiedDomains());
        Function function = FunctionParts.function(this, options, "hpcbudget.aws.PortalHandler", environment)
                .memorySize(1536)
                .timeout(Duration.seconds(29))
                .snapStart(SnapStartConf.ON_PUBLISHED_VERSIONS)
                .role(role)
                .logGroup(log)
                .build();
        // SnapStart works only for a published version.
        Alias live = function.addAlias("live");
        HttpRoute.Builder.create(this, "Route")
                .httpApi(api)
                .routeKey(HttpRouteKey.DEFAULT)
                .integration(new HttpLambdaIntegration("Integration", live))
                .build();
        HttpStage.Builder.create(this, "Stage")
                .httpApi(api)
                .autoDeploy(true)
                .throttle(ThrottleSettings.builder()
                        .rateLimit(REQUESTS_A_SECOND)
                        .burstLimit(2 * REQUESTS_A_SECOND)
                        .build())
                .build();
        IamStatements.except(this, "IAM5", "Objects are limited to folders of the stack's bucket.");
        IamStatements.except(
                this, "APIG4", "The function checks a session or a token on every route but those of signing in.");
        IamStatements.except(
                this,
                "APIG1",
                "Every change is in the audit with its author; addresses in an access log would hold people's searches.");
    }

    String url() {
        return url;
    }
}
