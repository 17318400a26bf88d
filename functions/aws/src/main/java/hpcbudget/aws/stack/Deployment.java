package hpcbudget.aws.stack;

import static java.util.Objects.requireNonNull;

import java.net.URI;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import software.amazon.awssdk.regions.Region;

/** What the stack tells its function, through the environment. */
public record Deployment(
        String stack,
        String cluster,
        String table,
        String bucket,
        String document,
        URI s3Endpoint,
        String sender,
        Optional<Region> mailRegion,
        boolean resizes,
        boolean meters) {
    static Deployment of(Map<String, String> environment) {
        UnaryOperator<String> variable =
                name -> requireNonNull(environment.get("HPCBUDGET_" + name), "HPCBUDGET_" + name + " is not set");
        return new Deployment(
                variable.apply("STACK"),
                variable.apply("CLUSTER"),
                variable.apply("TABLE"),
                variable.apply("BUCKET"),
                variable.apply("DOCUMENT"),
                URI.create(variable.apply("S3_ENDPOINT")),
                variable.apply("SENDER"),
                Optional.ofNullable(environment.get("HPCBUDGET_MAIL_REGION")).map(Region::of),
                Boolean.parseBoolean(variable.apply("RESIZE")),
                Boolean.parseBoolean(environment.get("HPCBUDGET_METER")));
    }
}
