package hpcbudget.formats.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.Money;
import hpcbudget.formats.input.InputFile;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class UnitStatementsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "($ in thousands)",
                "Dollars in thousands",
                "Amounts in US$ thousands",
                "Weekly budgets, $000",
                "Research budgets $M",
                "Budgets 2025 - EUR",
                "HPC allocations 2025 (EUR)",
                ",EUR",
                "Active awards (EUR)",
                "Grants in thousands of dollars",
                "Research computing,,GBP",
                "Budgets FY25 €",
                "HPC funding (in $1,000)",
                "Budgets ('000)",
                "Funding, k€",
                "Budgets (kUSD)",
                "Budgets (M)",
                "All amounts are in euros",
                "Amounts in Swiss francs",
                "Amounts in Yen",
                "Figures in thousands unless noted",
                "Budgets in EUR for 2025",
                "Currency,CHF",
                "USD millions",
                "Budgets $B",
                "Budgets (EUR excl. VAT)",
                "Amounts in Canadian dollars"
            })
    void aTitleThatGivesAnotherUnitIsRefused(String title) {
        assertThatThrownBy(() -> read(title))
                .hasMessageContaining("line 1")
                .hasMessageContaining("not plain US dollars");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Budgets for the EUROPA project",
                "Group M budgets",
                "Budgets for group M",
                "Budgets (Plan B)",
                "Budgets in building K",
                "Budgets (B)",
                "Budgets - AMD",
                "CAD lab budgets",
                "Budgets in CAD lab",
                "Budgets (CAD lab)",
                "Approved by Li, Yuan",
                "Budgets (1000 Genomes)",
                "We have $2M this year",
                "The default is $3,000",
                "A gift of 2 million dollars",
                "Budgets in USD (converted from EUR)",
                "Budgets 2025 ($)",
                "Weekly budgets - USD",
                "TOP 500 cluster",
                "Budgets for ALL groups",
                "Room 2000"
            })
    void anInnocentTitleIsPassedOver(String title) {
        assertThat(read(title)).containsExactly(Money.of("5"));
    }

    private static List<Money> read(String title) {
        Column<Money> amount = Column.amount("amount");
        return TableLayout.of(SizeLimit.LIST, Column.text("name").required(), amount)
                .read(new InputFile("table.csv", (title + "\nname,amount\na,5\n").getBytes(UTF_8)))
                .map(row -> row.get(amount))
                .rows();
    }
}
