package hpcbudget.tests.stack;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SynthesizedStack;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each way in which a call to AWS can fail is told as a cause and a remedy, in none of the SDK's own words. */
class AwsErrorsTest {
    private static final String JAVA = "software\\.amazon|java\\.|Provider|SDK|@[0-9a-f]{6}|Request ID";

    /** Holds a port, and does not listen on it. */
    @AutoClose
    private final Socket deaf = new Socket();

    @TempDir
    private Path folder;

    @Tag("slow")
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            ''                                                                 | ''                    | No AWS region is set | costs.file
            AWS_REGION=eu-west-1                                               | ''                    | no AWS credentials   | costs.file
            AWS_REGION=eu-west-1 AWS_PROFILE=typo                              | ''                    | no AWS credentials   | AWS_PROFILE
            AWS_REGION=eu-west-1                                               | '[default]\\nno sign' | line 2               | ~/.aws/config
            AWS_REGION=eu-west-1 AWS_ACCESS_KEY_ID=a AWS_SECRET_ACCESS_KEY=b   | ''                    | could not be reached | network
            """)
    void aMachineThatIsNotSetUpForAws(String variables, String profiles, String cause, String remedy)
            throws IOException {
        deaf.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
        Shell.write(
                folder.resolve("hpcbudget.yaml"),
                "budgets: b.csv\ncorePrice: {usdPerWeek: 10}\ncosts: {costExplorer: {tag: Team, thisClusterOnly: false}}\n");
        Shell.write(folder.resolve("b.csv"), "geo,100\n");
        Shell.write(folder.resolve("profiles"), profiles.translateEscapes());
        List<String> command = new ArrayList<>(List.of(
                "env",
                "-i",
                "AWS_EC2_METADATA_DISABLED=true",
                "AWS_ENDPOINT_URL=http://127.0.0.1:" + deaf.getLocalPort(),
                "AWS_CONFIG_FILE=profiles",
                "AWS_SHARED_CREDENTIALS_FILE=none"));
        Stream.of(variables.split(" ", -1))
                .filter(variable -> !variable.isEmpty())
                .forEach(command::add);
        command.addAll(List.of(
                Shell.java(),
                "-XX:TieredStopAtLevel=1",
                "-Duser.home=" + folder,
                "-cp",
                System.getProperty("java.class.path"),
                "hpcbudget.cli.Main",
                "run"));

        Shell.Result result = Shell.run(folder, Map.of(), "", command);

        assertThat(result.status()).isEqualTo(1);
        assertThat((result.out() + result.err()).replaceAll("\\s+", " "))
                .contains(cause, remedy)
                .doesNotContainPattern(JAVA);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            s3       | AccessDenied                | User: lee is not authorized to perform: s3:GetObject | s3:GetObject    | AdministratorPolicy
            dynamodb | AccessDeniedException       | User: lee is not authorized to perform: dynamodb:Query | dynamodb:Query | AdministratorPolicy
            dynamodb | ExpiredTokenException       | The security token included in the request is expired | have expired   | aws sso login
            dynamodb | UnrecognizedClientException | The security token included in the request is invalid. | not accept    | AWS_PROFILE
            dynamodb | InvalidSignatureException   | No match. The Canonical String should have been BLOB | not accept      | clock
            dynamodb | ResourceNotFoundException   | Requested resource not found                         | not found       | DynamoDB
            ec2      | UnauthorizedOperation       | You are not authorized. Encoded authorization failure message: BLOB | not authorized | deploy
            """)
    void aRefusal(String service, String code, String message, String cause, String remedy) {
        try (DeployedStack stack = new DeployedStack(SynthesizedStack.withoutSlurm())) {
            stack.configure(
                    "budgets: budgets.csv\ncorePrice: {usdPerWeek: 10}\ncosts: {costExplorer: {tag: BusinessUnit}}\ncluster: {transport: ssm}\n",
                    "geo,1000\n");
            stack.refuse(service, code, message.replace("BLOB", "xQ7_".repeat(200)));

            assertThat(told(stack))
                    .contains(cause, remedy)
                    .doesNotContain("xQ7_", "Exception")
                    .doesNotContainPattern(JAVA);
        }
    }

    private static String told(DeployedStack stack) {
        try {
            return stack.run(Instant.now()).problems().stream()
                    .map(Problem::message)
                    .collect(joining(" "));
        } catch (UnavailableException failure) {
            return failure.reason();
        }
    }
}
