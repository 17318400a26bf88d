package hpcbudget.formats.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.metering.bill.AccountBill;
import hpcbudget.formats.input.InputFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CostFileTest {
    private static final DateRange ALWAYS = new DateRange(LocalDate.MIN, LocalDate.MAX);
    private static final String DOWNLOAD = """
            "BusinessUnit","geo($)","bio($)","No tag key: BusinessUnit($)","Total costs($)"
            "BusinessUnit total","1500.5","2200.25","12.5","3713.25"
            "2025-03-04","1500.5","","12.5","1513"
            "2025-03-05","","2200.25","","2200.25"
            """;

    @ParameterizedTest
    @ValueSource(
            strings = {
                "date,group,cost\r\n3/4/2025,geo,1500.5\r\n3/5/2025,bio,2200.25\r\n3/13/2025,bio,99\r\n",
                "date,group,cost\r\n4-Mar-25,geo,1500.5\r\n5-Mar-25,bio,2200.25\r\n",
                "date,group,cost\n2025-03-04T00:00:00Z,geo,1000\n2025-03-04T01:00:00Z,geo,500.5\n2025-03-06T00:30:00+01:00,bio,2200.25\n",
                "date,group,cost\n2025-03-04,geo,1500.50\n2025-03-05,bio,2200.25\nTotal,,3700.75\n",
                "date,group,cost\n2025-03-04,geo,1500.50\n2025-03-05,bio,2200.25\n,,3700.75\n\nSource: AWS Cost Explorer\n",
                "date,group,cost\n2025-03-04,geo,1500.50\n2025-03-04,Total,1500.50\n2025-03-05,bio,2200.25\n,bio Total,2200.25\n",
                "date,group,hours,rate,cost\n2025-03-04,geo,100,15.005,1500.50\n2025-03-05,bio,100,22.0025,2200.25\n",
                "```csv\ndate,group,cost,hours\n,,$,-\n2025-03-04,geo,１５００．５,1\n2025-03-05,bio,2200.25,1\n```\n",
                "Total costs($),bio($),geo($),Lab,Remarks\n1500.5,,1500.5,2025-03-04,checked\n2200.25,2200.25,,2025-03-05,\n",
                "Day,Project,Amount,Currency\n2025-03-04,geo,1500.50,USD\n2025-03-05,bio,2200.25,usd\n",
                """
lineItem/UsageStartDate,lineItem/UsageAmount,lineItem/CurrencyCode,lineItem/UnblendedCost,resourceTags/user:BusinessUnit
2025-03-04T07:00:00Z,3,USD,1500.5,geo
2025-03-05T07:00:00Z,3,USD,2.20025E3,bio
""",
                "Lab,geo ($),bio ($),Total cost ($)\nLab Total,1500.5,2200.25,3700.75\n2025-03-04 01:00,1000,,1000\n2025-03-04 02:00,500.5,,500.5\n2025-03-05 00:00,,2200.25,2200.25\n"
            })
    void theSameBillIsReadHoweverItWasExported(String text) {
        CostFile file = read(text);

        assertThat(lines(file, new DateRange(LocalDate.of(2025, 3, 1), LocalDate.of(2025, 3, 9))))
                .containsExactly("2025-03-04 geo $1,500.50", "2025-03-05 bio $2,200.25");
        assertThat(file.warnings()).isEmpty();
    }

    @Test
    void theConsolesDownloadKeepsUntaggedCostAndLeavesOutItsTotals() {
        assertThat(lines(read("\uFEFF" + DOWNLOAD), ALWAYS))
                .containsExactly("2025-03-04 geo $1,500.50", "2025-03-04  $12.50", "2025-03-05 bio $2,200.25");
    }

    @Test
    void joinedDownloadsMayHaveDifferentGroupsAndTheLaterOneCounts() {
        CostFile file = read(
                DOWNLOAD
                        + "BusinessUnit,chem($),bio($),Total costs($)\nBusinessUnit total,7,2300,2307\n2025-03-05,,2300,2300\n2025-03-06,7,,7\n2025-03-07,,,0\n");

        assertThat(lines(file, ALWAYS))
                .containsExactly(
                        "2025-03-04 geo $1,500.50",
                        "2025-03-04  $12.50",
                        "2025-03-05 bio $2,300.00",
                        "2025-03-06 chem $7.00",
                        "2025-03-07  $0.00");
        assertThat(file.warnings())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("line 7: two downloads overlap on 2025-03-05");
    }

    @Test
    void aDayThatTwoDownloadsShareCountsOnce() {
        CostFile file = read(
                "date,group,cost\n2025-03-05,geo,1\n2025-03-05,bio,2200.25\ndate,group,cost\n2025-03-05,bio,2200.25\n2025-03-06,bio,0\n");

        assertThat(file.wholeAccount(ALWAYS))
                .isEqualTo(new AccountBill(Money.of("2201.25"), Money.ZERO, Money.ZERO, true));
        assertThat(file.warnings())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("2025-03-05");
    }

    @Test
    void otherHoursOrOtherServicesAreNoOverlap() {
        String header = "date,group,service,cost\n";
        CostFile file = read(header + "2025-03-05 01:00,bio,EC2,1\n" + header
                + "2025-03-05 02:00,bio,EC2,2\n2025-03-05 01:00,bio,S3,4\n");

        assertThat(lines(file, ALWAYS)).containsExactly("2025-03-05 bio $7.00");
        assertThat(file.warnings()).isEmpty();
    }

    @Test
    void aLineThatIsRepeatedWithNoHeaderBetweenCountsTwiceAndIsNamed() {
        CostFile file = read("date,group,cost\n2025-03-05,bio,2\n2025-03-05,bio,3\n2025-03-05,bio,2\n");

        assertThat(lines(file, ALWAYS)).hasSize(3);
        assertThat(file.warnings())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("line 4: an earlier line is repeated exactly on 2025-03-05");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            date,group,cost,currency/2025-03-04,geo,1500.50,EUR       | line 2: the amounts are in "EUR"
            date,group,cost/2025-03-04,geo,5/2025-03-0                | line 3: "2025-03-0" is not a date
            date,group,cost/2025-03-04,geo,5/2025-03-05 bio 7         | line 3: "2025-03-05 bio 7" is not a date
            date,group,cost/2025-03-04,geo,5/,bio,7                   | line 3: the date is missing
            date,service,cost/2025-03-04,EC2,5                        | line 1: no column gives the group
            date,group,cost/2025-03-04,geo,5/2025-03-05,geo,          | line 3: the cost is missing
            Lab,geo($),Total costs($)/2025-02-01,5,5/2025-03-01,5,5   | line 2: each row is a whole month
            Lab,geo(€),Total costs(€)/2025-03-04,5,5                  | line 1: the column "geo(€)" is not in US dollars
            Service,EC2-Instances($),Total costs($)/2025-03-04,5,5    | line 1: this download from Cost Explorer does not name the groups
            Lab,geo($),Total costs($)/2025-03-04,5,5/2025-03-5x,5,5   | line 3: "2025-03-5x" is not a date
            """)
    void aMistakeIsRefusedWithItsPlaceAndCause(String lines, String message) {
        assertThatThrownBy(() -> read(lines.replace('/', '\n')))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("costs.csv " + message);
    }

    private static CostFile read(String text) {
        return new CostFile(new InputFile("costs.csv", text.getBytes(UTF_8)));
    }

    private static List<String> lines(CostFile file, DateRange days) {
        return file.read(days).stream()
                .map(line -> line.day() + " " + line.group() + " " + line.amount())
                .toList();
    }

    @Test
    @Tag("slow")
    void fiveYearsOfAThousandGroupsAreRead(@TempDir Path folder) throws IOException {
        LocalDate first = LocalDate.of(2020, 1, 1);
        List<String> lines = Stream.concat(
                        Stream.of("date,group,cost"),
                        first.datesUntil(first.plusYears(5))
                                .map(day -> IntStream.range(0, 1000)
                                        .mapToObj(group -> day + ",group" + group + ",12.34")
                                        .collect(joining("\n"))))
                .toList();

        CostFile file = new CostFile(InputFile.read(Files.write(folder.resolve("costs.csv"), lines), "costs.csv"));

        assertThat(file.wholeAccount(new DateRange(first, first.plusYears(5).minusDays(1))))
                .isEqualTo(new AccountBill(Money.of("12.34").times(1827 * 1000), Money.ZERO, Money.ZERO, false));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            date,group,cost,estimated | 2025-03-05,geo,40,True  | 2025-03-05,geo,55,False                       | true
            date,group,cost           | 2025-03-05,geo,40       | 2025-03-05 01:00,geo,25/2025-03-05 02:00,geo,30 | true
            date,group,cost           | 2025-03-05 01:00,geo,40 | 2025-03-05,geo,55                             | true
            date,group,cost,queue     | 2025-03-05,geo,40,      | 2025-03-05,geo,55,std                         | true
            date,group,cost           | 2025-03-05,Geo,40       | 2025-03-05,geo,55                             | false
            """)
    void downloadsOverlapByDayAndGroupWhateverTheirDetail(String header, String earlier, String later, boolean differ) {
        CostFile file = read(String.join("/", header, earlier, header, later).replace('/', '\n'));

        assertThat(lines(file, ALWAYS)).containsExactly("2025-03-05 geo $55.00");
        assertThat(file.warnings())
                .singleElement()
                .extracting(Problem::message)
                .asString()
                .contains("two downloads overlap on 2025-03-05" + (differ ? " in lines that differ" : ", and"));
    }

    @Test
    void aPlaceholderNamesNoGroup() {
        assertThat(lines(read("date,group,cost\n2025-03-05,NULL,1\n2025-03-05,NA,2\n"), ALWAYS))
                .containsExactly("2025-03-05  $1.00", "2025-03-05 NA $2.00");
    }
}
