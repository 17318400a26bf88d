package hpcbudget.formats.table;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import hpcbudget.formats.input.InputFile;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a table gets by declaring its columns. */
class TableLayoutTest {
    private static final Column<String> NAME = Column.text("name").required();
    private static final Column<Money> AMOUNT = Column.amount("amount");
    private static final Column<LocalDate> DAY = Column.date("day");
    private static final Column<Instant> START = Column.time("start");
    private static final TableLayout LAYOUT = TableLayout.of(SizeLimit.LIST, NAME, AMOUNT, DAY, START);

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            $1,200.50    | 1200.5
            1.200,50 USD | 1200.5
            US$ 1 200,5  | 1200.5
            1'200.50     | 1200.5
            1,20,000.00  | 120000
            1.200,-      | 1200
            '1200        | 1200
            ="1200"      | 1200
            1.2E+3       | 1200
            $ -          | 0
            ($12.50)     | -12.5
            $ (12.50)    | -12.5
            -$12.50      | -12.5
            12.50-       | -12.5
            −12,5        | -12.5
            """)
    void anAmount(String cell, String dollars) {
        assertThat(values(AMOUNT, cell)).containsExactly(Money.of(dollars));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-03-04",
                "2025/3/4",
                "20250304",
                "4.3.2025",
                "04.03.25",
                "4-Mar-25",
                "04MAR2025",
                "4th March 2025",
                "Mar 4, 2025",
                "Mar. 4 2025",
                "Tuesday, March 4, 2025",
                "2025-Mar-04",
                "2025-03-04 00:00:00",
                "2025-03-04T00:00:00+01:00",
                "4 Mar 2025 11:59 PM"
            })
    void aDate(String cell) {
        assertThat(values(DAY, cell)).containsExactly(LocalDate.of(2025, 3, 4));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-03-04T13:05:00Z",
                "2025-03-04 13:05",
                "2025-03-04T13:05:00.000Z",
                "2025-03-04 13:05:00 UTC",
                "2025-03-04T14:05:00+01:00",
                "2025-03-04 08:05:00-0500",
                "2025/03/04 14:05 GMT+1",
                "2025-03-04 18:35 +5:30",
                "2025-03-04T14:05+01:00[Europe/Oslo]",
                "2025-03-04 14:05 Europe/Oslo",
                "4-Mar-25 1:05 PM",
                "Mar 4, 2025, 1:05:00\u202fPM",
                "1741093500"
            })
    void aTime(String cell) {
        assertThat(values(START, cell)).containsExactly(Instant.parse("2025-03-04T13:05:00Z"));
    }

    @Test
    void oneCellSettlesItsColumnFromAnywhere() {
        assertThat(values(DAY, "3/4/2025", "3/13/25").get(0)).isEqualTo("2025-03-04");
        assertThat(values(DAY, "13/3/2025", "3/4/2025").get(1)).isEqualTo("2025-04-03");
        assertThat(values(START, "3/4/2025 12:30 AM", "3/13/2025 1:00 PM").get(0))
                .isEqualTo("2025-03-04T00:30:00Z");
        assertThat(values(AMOUNT, "1.250", "3,5").get(0)).isEqualTo(Money.of("1250"));
        assertThat(values(AMOUNT, "1.250", "3.5").get(0)).isEqualTo(Money.of("1.25"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            name;day/a;3-4-2025                               | line 2: "3-4-2025" could have the day or the month first
            name;day/a;3-4-2025/b;13-4-2025/c;4-13-2025       | line 2: "3-4-2025" could have the day or the month first
            name;day/a;3-4-2025/b;13.4.2025                   | line 2: "3-4-2025" could have the day or the month first
            name;day/a;25-03-04                               | line 2: "25-03-04" could have the year first or last
            name;day/a;2025-02-30                             | line 2: "2025-02-30" is not a date
            name;day/a;Mar-25                                 | line 2: "Mar-25" is not a date
            name;day/a;45720                                  | line 2: "45720" is a spreadsheet's number for a day
            name;start/a;2025-03-04 10:00 CST                 | line 2: "CST" does not say for certain which time zone
            name;amount/a;1.250                               | line 2: "1.250" could be thousands or a fraction
            name;amount/a;1.2M                                | line 2: "1.2M" is not an amount
            name;amount/a;500 kr                              | line 2: "500 kr" is not in US dollars
            name;amount/a;C$500                               | line 2: "C$500" is not in US dollars
            name;amount/a;ZAR 500                             | line 2: "ZAR 500" is not in US dollars
            name;amount;Currency/a;5;USD/b;5;EUR              | line 3: the amounts are in "EUR"
            name;amount;Unit/a;5;GBP                          | line 2: the amounts are in "GBP"
            name;amount/;k€/a;5                               | line 2: the column "k€" is not in plain US dollars
            name;amount/;$000/a;5                             | line 2: the column "$000" is not in plain US dollars
            All amounts in thousands of dollars/name;amount/a;5 | line 1: "All amounts in thousands of dollars" says
            Budgets 2025 (EUR)/name;amount/a;5                | line 1: "Budgets 2025 (EUR)" says
            name;amount/a;5//Currency: CHF                    | line 4: "Currency: CHF" says
            name;amount/a;5/amount;name/5;b                   | line 3: a second header starts here
            name;Amount (2024);Amount (2025)/a;5;6            | line 1: two columns could give the amount
            naem;amount/a;5                                   | line 1: the column "naem" is not known; did you mean name?
            day;amount/2025-03-04;5                           | line 1: no column gives the name
            a;5                                               | line 1: there is no header
            """)
    void whatIsAmbiguousOrNotDollarsIsRefusedWithItsLine(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('/', '\n'))
                        .map(row ->
                                List.of(row.get(NAME), row.optional(AMOUNT), row.optional(DAY), row.optional(START))))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("table.csv " + message);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Amount (EUR)",
                "amount_eur",
                "amountGBP",
                "Amount in €",
                "Amount [CHF]",
                "Amount (C$)",
                "Amount (Canadian dollars)",
                "Amount ZAR",
                "Amount ($M)",
                "Amount, k$",
                "Amount (kUSD)",
                "Amount ($000s)",
                "Amount ('000)",
                "Amount (x1000)",
                "Amount in millions",
                "Amount (cents)",
                "Amount (SU)"
            })
    void aHeadingInAnotherUnitIsRefused(String heading) {
        assertThatThrownBy(() -> read("name;" + heading + "\na;5\n"))
                .hasMessageContaining("line 1: the column \"" + heading + "\" is not in plain US dollars");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "AMOUNT",
                "Amount ($)",
                "amount_usd",
                "Amount in US dollars",
                "Amount [US$]",
                "Amount 2025",
                "Amount (ALL sources)",
                "Amount*"
            })
    void aHeadingInDollarsIsRead(String heading) {
        assertThat(read("CAD lab: grants converted from EUR\nname;" + heading + "\na;5\n")
                        .map(row -> row.get(AMOUNT))
                        .rows())
                .containsExactly(Money.of("5"));
    }

    @Test
    void ofOneAmountInTwoCurrenciesTheDollarsAreRead() {
        assertThat(read("name;Amount (EUR);Amount (USD)\na;5;6\n")
                        .map(row -> row.get(AMOUNT))
                        .rows())
                .containsExactly(Money.of("6"));
    }

    @Test
    void aTableOfTextAloneKeepsItsLastRowAndLosesItsNotes() {
        Column<String> group = Column.text("group").required();
        InputFile file = new InputFile(
                "members.csv",
                "Members\nname,group\nlee,geo\n\nAnn Kim,bio\nTotal: 2,\n\nExported from LDAP\n".getBytes(UTF_8));

        assertThat(TableLayout.of(SizeLimit.LIST, NAME, group)
                        .read(file)
                        .map(row -> row.get(NAME))
                        .rows())
                .containsExactly("lee", "Ann Kim");
    }

    private static <T> List<T> values(Column<T> column, String... cells) {
        return read("name\t" + column.name()
                        + Stream.of(cells).map(cell -> "\nx\t" + cell).collect(joining()))
                .map(row -> row.get(column))
                .rows();
    }

    private static Table read(String text) {
        return LAYOUT.read(new InputFile("table.csv", text.getBytes(UTF_8)));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"Cost Currency", "pricing/currency", "Budget currency", "Award currency", "Currency of award"})
    void aCurrencyColumnCountsUnderAnyHeading(String heading) {
        assertThatThrownBy(() ->
                        read("name;amount;" + heading + "\na;5;USD\nb;5;EUR\n").map(row -> row.get(AMOUNT)))
                .hasMessageContaining("line 3: the amounts are in \"EUR\"");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Amount (USD);Award currency\na;5;EUR",
                "amount;Original currency\na;5;EUR",
                "amount;In local currency\na;5;4",
                "amount;Concurrency\na;5;10"
            })
    void aColumnThatIsNotTheAmountsCurrencyIsPassedOver(String table) {
        assertThat(read("name;" + table).map(row -> row.get(AMOUNT)).rows()).containsExactly(Money.of("5"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UTC+2            | 2025-03-04 15:05
            Europe/Oslo      | 2025-03-04 14:05
            yyyy-mm-dd hh:mm | 2025-03-04 13:05
            EST              | 2025-03-04 08:05-05:00
            UTC+2            | 1741093500
            """)
    void aHeadingsZoneHoldsForTimesThatGiveNone(String zone, String cell) {
        assertThat(read("name;Start (" + zone + ")\na;" + cell)
                        .map(row -> row.get(START))
                        .rows())
                .containsExactly(Instant.parse("2025-03-04T13:05:00Z"));
    }

    @Test
    void aHeadingsAbbreviatedZoneIsRefusedOnlyWhereTheTimeMatters() {
        assertThatThrownBy(() -> read("name;Start (EST)\na;2025-03-04 04:00").map(row -> row.get(START)))
                .hasMessageContaining("\"EST\" does not say for certain");
        assertThat(read("name;Start (EST)\na;2025-03-04")
                        .map(row -> row.get(START))
                        .rows())
                .containsExactly(Instant.parse("2025-03-04T00:00:00Z"));
    }

    @Test
    void aDayThatStandsForNoEndIsTheLastThatIsKept() {
        assertThat(values(DAY, "9999-12-31", "12/31/2999")).containsOnly(LocalDate.of(2199, 12, 31));
        assertThatThrownBy(() -> values(DAY, "2205-03-04")).hasMessageContaining("is too far from now");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            All;3000/a;1000/b;2000                  | a b           | line 2: this is passed over as the total of the rows below
            Sum;3000/a;1000/b;2000/Total;3000       | a b           | line 2: this is passed over as the total of the rows below
            all;500/a;1000/b;2000                   | all a b       |
            a;1000/b;2000/Total;3000/Average;1500   | a b           |
            a;1000/b;2000/mean;700                  | a b mean      |
            a;1000/b;2000/Total;3000/Remaining;400  | a b Remaining | line 5: this is below the last total
            a;1/b;2/Subtotal;3/c;4/Total;7          | a b c         |
            """)
    void aSummaryAboveOrBelowTheRowsIsNotTakenSilently(String rows, String names, String warning) {
        Table.Result<String> table =
                read("name;amount\n" + rows.replace('/', '\n')).map(row -> row.get(NAME));

        assertThat(table.rows()).containsExactly(names.split(" "));
        assertThat(table.warnings()).hasSize(warning == null ? 0 : 1).allMatch(text -> text.contains(warning));
    }
}
