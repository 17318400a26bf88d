package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AllocationAccountsTest {
    @ParameterizedTest
    @CsvSource({
        "bio, geo, geo has the account geo",
        "bio, shared, chem has the account shared",
        "chem, other, chem has the account shared"
    })
    void anAccountBelongsToOneGroupAndAGroupHasOne(String group, String account, String refusal, @TempDir Path folder) {
        Shell.Result result = new CliSandbox(folder)
                .write("budgets.csv", "geo,700\n")
                .write("hpcbudget.yaml", """
        budgets: budgets.csv
        corePrice: {usdPerWeek: 16.8}
        costs: {file: costs.csv}
        usage: {file: jobs.txt}
        allocations:
          - {group: chem, account: shared, cores: 10, start: 2024-01-01, end: 2024-12-31}
          - {group: %s, account: %s, cores: 10, start: 2025-01-01, end: 2025-12-31}
        """.formatted(group, account))
                .run("run");

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(refusal, "give each group one account of its own");
    }
}
