package hpcbudget.cdk;

import java.util.Map;
import java.util.TreeMap;
import software.amazon.awscdk.RemovalPolicy;
import software.amazon.awscdk.services.iam.Role;
import software.amazon.awscdk.services.iam.ServicePrincipal;
import software.amazon.awscdk.services.lambda.Architecture;
import software.amazon.awscdk.services.lambda.Code;
import software.amazon.awscdk.services.lambda.Function;
import software.amazon.awscdk.services.lambda.LoggingFormat;
import software.amazon.awscdk.services.lambda.Runtime;
import software.amazon.awscdk.services.logs.LogGroup;
import software.amazon.awscdk.services.logs.RetentionDays;
import software.constructs.Construct;

/** What the cycle's function and the portal's are both made of. */
final class FunctionParts {
    private FunctionParts() {}

    /** It outlives the stack. */
    static LogGroup log(Construct scope) {
        return LogGroup.Builder.create(scope, "Log")
                .retention(RetentionDays.THIRTEEN_MONTHS)
                .removalPolicy(RemovalPolicy.RETAIN)
                .build();
    }

    /** With no rights yet. */
    static Role role(Construct scope) {
        return Role.Builder.create(scope, "Role")
                .assumedBy(new ServicePrincipal("lambda.amazonaws.com"))
                .build();
    }

    static Function.Builder function(
            Construct scope, StackOptions options, String handler, Map<String, String> variables) {
        Map<String, String> environment = new TreeMap<>(variables);
        environment.put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
        return Function.Builder.create(scope, "Function")
                .runtime(Runtime.JAVA_25)
                .architecture(Architecture.ARM_64)
                .code(Code.fromAsset(options.lambdaJar()))
                .handler(handler + "::handleRequest")
                .loggingFormat(LoggingFormat.JSON)
                .environment(environment);
    }
}
