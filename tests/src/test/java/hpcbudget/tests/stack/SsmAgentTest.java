package hpcbudget.tests.stack;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.RunCommandStandIn;
import hpcbudget.tests.lab.SynthesizedStack;
import java.time.Instant;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What is said when the head node's agent does not answer. */
class SsmAgentTest {
    private static final String CHECK = "The head node is in SSM";

    @AutoClose
    private final DeployedStack stack = new DeployedStack(SynthesizedStack.withoutSlurm());

    @BeforeEach
    void configure() {
        stack.configure(
                "budgets: budgets.csv\ncorePrice: {usdPerWeek: 10}\ncosts: {costExplorer: {tag: BusinessUnit}}\ncluster: {transport: ssm}\n",
                "geo,1000\n");
    }

    @Test
    void anAgentThatSleptThroughTheArrivalOfItsPolicyIsWaitedForOrRestarted() {
        stack.runCommand.agent(RunCommandStandIn.Agent.ASLEEP);

        assertThat(stack.doctor(CHECK))
                .satisfiesExactly(
                        policy -> assertThat(policy.fix()).contains("AmazonSSMManagedInstanceCore"),
                        agent -> assertThat(agent.message() + agent.fix())
                                .contains(
                                        "an hour",
                                        "systemctl restart amazon-ssm-agent",
                                        "snap restart amazon-ssm-agent"));
        assertThat(stack.run(Instant.now()).problems())
                .anySatisfy(problem -> assertThat(problem.message()).contains("an hour", "restart"));
    }

    @Test
    void anAgentThatHasStoppedIsNotPrescribedThePolicyThatItHad() {
        stack.runCommand.agent(RunCommandStandIn.Agent.STOPPED);

        assertThat(stack.doctor(CHECK)).singleElement().satisfies(problem -> {
            assertThat(problem.failure()).isTrue();
            assertThat(problem.fix()).contains("restart amazon-ssm-agent");
        });
    }
}
