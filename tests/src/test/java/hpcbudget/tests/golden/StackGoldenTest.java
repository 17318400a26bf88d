package hpcbudget.tests.golden;

import static java.util.stream.Collectors.joining;

import hpcbudget.tests.lab.SynthesizedStack;
import java.io.IOException;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** CloudFormation replaces a resource whose logical id changes. This needs the packaged CDK app. */
class StackGoldenTest {
    @Test
    void logicalIds() throws IOException {
        String ids = SynthesizedStack.withoutSlurm().typesByLogicalId().entrySet().stream()
                .map(resource -> resource.getKey() + " " + resource.getValue() + "\n")
                .collect(joining());

        Golden.check("stack", Map.of("logical-ids.txt", ids));
    }
}
