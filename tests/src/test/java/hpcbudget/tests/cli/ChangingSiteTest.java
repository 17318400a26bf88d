package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Orders and months, when groups come, go and change their names. */
class ChangingSiteTest {
    private static final String COSTS =
            "date,group,cost\n2025-03-04,geo,100\n2025-03-04,bio,40\n2025-03-04,new,7\n2025-03-31,geo,1\n";

    @TempDir
    private Path folder;

    private CliSandbox site;

    @BeforeEach
    void start() {
        site = new CliSandbox(folder)
                .write(
                        "hpcbudget.yaml",
                        "mode: enforce\nbudgets: b.csv\ncorePrice: {usdPerWeek: 10}\ncosts: {file: c.csv}\nuserLimits: [{group: bio, user: lee, maxCores: 2}]\n")
                .write("b.csv", "group,weeklyBudget,parent\nscience,900,\ngeo,200,\nbio,200,science\n")
                .write("c.csv", COSTS);
        site.run("run --at 2025-03-10").output();
    }

    @Test
    void aFreezeFollowsAGroupThatIsRenamed() {
        site.run("freeze geo --reason runaway --at 2025-03-11").output();
        site.write("b.csv", "group,account,weeklyBudget\nearth,geo,200\nbio,bio,200\n");

        assertThat(site.json("run --at 2025-03-12").at("/groups/0/coreLimit").asInt())
                .isZero();
        assertThat(site.json("unfreeze earth --reason fixed --at 2025-03-01")
                        .at("/groups/0/coreLimit")
                        .asInt())
                .isEqualTo(20);
        assertThat(site.run("unfreeze earth --reason again --at 2025-03-12").err())
                .contains("nothing is recorded");
        assertThat(site.run("audit").output())
                .containsSubsequence("freeze geo", "unfreeze earth")
                .doesNotContain("again");
    }

    @Test
    void aQuoteAndAnExplanationKnowOfTheDepartmentAndTheUsersCap() {
        assertThat(site.run("quote --account bio --cpus 3 --time 10 --user lee").output())
                .contains("lee's own cap");
        assertThat(site.json("quote --account bio --cpus 3 --time 10")
                        .get("fitsLimits")
                        .asBoolean())
                .isTrue();
        site.run("freeze science --reason runaway --at 2025-03-11").output();

        assertThat(site.run("quote --account bio --cpus 3 --time 10").output())
                .contains("it would wait: science is frozen");
        assertThat(site.run("explain bio").output()).contains("science is frozen", "Department science: Frozen by");
    }

    @Test
    void aGroupThatLeftIsChargedAndNeitherANewGroupNorATrimmedFileIsARestatement() {
        site.write("b.csv", "bio,200\n").run("run --at 2025-03-20").output();
        assertThat(site.run("chargeback --month 2025-03 --close").output())
                .containsPattern("geo +\\$100.00")
                .containsPattern("unfunded +geo +\\$1.00");
        assertThat(site.run("chargeback --month 2025-04 --close").err()).contains("no cost is on record for 2025-04");
        assertThat(site.run("audit").output()).contains("close 2025-03");

        site.write("b.csv", "bio,200\nnew,100\n").run("run --at 2025-04-20").output();
        assertThat(site.json("chargeback --month 2025-04").get("lines")).isEmpty();
        site.write("c.csv", "date,group,cost\n2025-04-30,bio,0\n");
        assertThat(site.json("chargeback --month 2025-04").get("lines")).isEmpty();
    }

    @Test
    void anExportNeverReplacesTheStoreAndAnImportTakesNoFutureWeek() {
        assertThat(site.run("export state.db").err()).contains("only a .gz file is replaced");
        assertThat(site.write("control.csv", "2199-01-06,geo,1,1,1\n")
                        .run("import control.csv")
                        .err())
                .contains("has not begun");
        assertThat(site.run("import control.csv --at 2199-02-01").err()).contains("is in the future");
        assertThat(site.run("history").output()).contains("geo").doesNotContain("2199");
    }
}
