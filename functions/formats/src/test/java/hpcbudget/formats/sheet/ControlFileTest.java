package hpcbudget.formats.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.Money;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.formats.input.InputFile;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ControlFileTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-01-19,BU1,1500,1000,28,BU2,2200.5,2000,76\n",
                "2025-01-19 23:59:01.123456,BU1,1500,1000,28,BU2,2200.5,2000,76,,,,\n",
                "History\ndate,name,cost,budget,limit\n1/19/2025,BU1,\"$1,500.00\",1000,28.0,BU2,2200.5,2000,76\n\nKept by the cluster\n",
                "19.01.2025;BU1;1.500;1000;28;;;;;BU2;2200,5;2000;76\r\n"
            })
    void theSameWeekIsReadHoweverItWasSaved(String text) {
        assertThat(read(text)).singleElement().satisfies(week -> {
            assertThat(week.monday()).isEqualTo("2025-01-20");
            assertThat(week.decisions())
                    .extracting(decision -> decision.limit().group() + " "
                            + decision.limit().cost() + " " + decision.limit().limit())
                    .containsExactly("BU1 $1,500.00 28 cores", "BU2 $2,200.50 76 cores");
        });
    }

    @Test
    void aGroupWithACellMissingIsRefused() {
        assertThatThrownBy(() -> read("2025-01-19,BU1,1500,1000,28,BU2,2200.5,2000\n"))
                .hasMessageContaining("line 1: \"BU2\" is not followed by a cost");
    }

    private static List<WeeklyDecisions> read(String text) {
        return ControlFile.read(new InputFile("control.csv", text.getBytes(UTF_8)), Money.of("23.688"));
    }
}
