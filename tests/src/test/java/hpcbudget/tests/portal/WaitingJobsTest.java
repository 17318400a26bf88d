package hpcbudget.tests.portal;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.portal.signin.SignIn;
import hpcbudget.tests.lab.BudgetedLab;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** On a real Slurm, a member's page says why their job waits and what would start. */
@Tag("slow")
class WaitingJobsTest {
    @TempDir
    private Path folder;

    @Test
    void aJobThatItsGroupsCoreLimitHoldsIsExplained() throws IOException {
        try (PortalLab lab = new PortalLab(folder);
                BudgetedLab cluster = new BudgetedLab(folder)) {
            cluster.configure("members: members.csv\nportal: {}\n");
            cluster.site()
                    .write("members.csv", "user,group,email\nnews,bio,ana@example.org\nnews,geo,ana@example.org\n");
            cluster.cycle("bio");
            String held = cluster.slurm().submit("-A bio -n 5");
            cluster.slurm().awaitPending(held, "AssocGrpCpuLimit");
            cluster.cycle("bio");
            Client member = lab.letTimePass(Duration.between(lab.instant(), Instant.now()))
                    .serveWithoutCycles(origin -> SignIn.NONE)
                    .session("ana");
            JsonNode waiting = member.read("/groups/bio/jobs").at("/waiting/0");

            assertThat(waiting.get("id").asText()).isEqualTo(held);
            assertThat(waiting.get("reason").asText())
                    .contains("needs 5 CPUs, but bio's weekly budget allows 4 CPUs at once");
            assertThat(member.get("/groups/bio/jobs?cpus=5&hours=1").body())
                    .contains("may use 4 cores at once", "Submitted, UTC", "It would wait");
            assertThat(member.get("/groups/geo/jobs").body()).contains("Its allocation has 5,760 service units left");

            cluster.site().run("freeze bio --reason runaway");
            assertThat(member.read("/groups/bio/jobs").at("/wouldStart/0").asText())
                    .isEqualTo("No new job would start.");
        }
    }
}
