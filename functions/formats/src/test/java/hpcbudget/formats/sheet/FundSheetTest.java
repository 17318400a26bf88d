package hpcbudget.formats.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.formats.input.InputFile;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class FundSheetTest {
    private static final String HEADER = "fund,group,amount,start,end";
    private static final String REST = ",geo,1000,2025-01-01,2025-12-31";

    @ParameterizedTest
    @ValueSource(strings = {"all", "*", "Everyone", "All users"})
    void aWordForEveryoneIsNoLoginName(String users) {
        assertThat(funds(HEADER + ",users\nnsf" + REST + "," + users).get(0).users())
                .isEmpty();
    }

    @Test
    void allMayBeAPartition() {
        String sheet = HEADER + ",partitions\nnsf" + REST + ",all\nnih" + REST + ",*";

        assertThat(funds(sheet)).extracting(FundRow::partitions).containsExactlyInAnyOrder(List.of("all"), List.of());
        assertThat(FundSheet.read(file(sheet)).warnings())
                .singleElement()
                .asString()
                .contains("line 2: \"all\" is read as the name of one partition");
    }

    @Test
    void aTotalWithAGroupAndDatesIsNoFund() {
        String two = HEADER + "\nnsf" + REST + "\nnih" + REST + "\n";

        assertThat(funds(two + "Total" + REST.replace("1000", "2000")))
                .extracting(FundRow::name)
                .containsExactlyInAnyOrder("nsf", "nih");
        assertThat(funds(two + "doe" + REST.replace("1000", "2000"))).hasSize(3);
        assertThat(funds(two + "Total synthesis" + REST)).hasSize(3);
    }

    @ParameterizedTest
    @CsvSource({"4711.0,4711", "4711.10,4711.10", "0012,0012", "12E3,12E3", "N/A,''"})
    void aCodeIsAsFinanceWritesIt(String cell, String code) {
        assertThat(funds(HEADER + ",code\nnsf" + REST + "," + cell).get(0).code())
                .isEqualTo(code);
    }

    @ParameterizedTest
    @CsvSource({"code,1.23457E+11,a spreadsheet has rounded", "users,all but bob,is not a list of names"})
    void whatCannotBeMeantAsItStandsIsRefused(String column, String cell, String cause) {
        assertThatThrownBy(() -> funds(HEADER + "," + column + "\nnsf" + REST + "," + cell))
                .hasMessageContaining("line 2")
                .hasMessageContaining(cause);
    }

    @ParameterizedTest
    @ValueSource(strings = {"Project", "Research group", "Department,Lab"})
    void theSitesWordForAGroupIsRead(String headings) {
        assertThat(FundSheet.read(file("fund,amount,start,end," + headings + "\nnsf,1000,2025-01-01,9999-12-31,"
                                + (headings.contains(",") ? "science,geo" : "geo")))
                        .groups())
                .containsExactly(new GroupName("geo"));
    }

    private static List<FundRow> funds(String text) {
        List<BudgetRow> budgets = BudgetSheet.read(file("geo,1000"), Mode.OBSERVE, PolicyType.CORE_LIMIT, Set.of())
                .rows();
        return FundSheet.read(file(text)).toRules(budgets, List.of()).rows();
    }

    private static InputFile file(String text) {
        return new InputFile("funds.csv", text.getBytes(UTF_8));
    }
}
