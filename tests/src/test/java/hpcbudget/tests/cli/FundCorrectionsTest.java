package hpcbudget.tests.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** After January is closed, arbitrary moves, refunds, edits and restated bills go in from the command line. */
class FundCorrectionsTest {
    private static final LocalDate START = LocalDate.of(2025, 1, 1);
    private static final int DAYS = 59;
    private static final List<String> FUNDS = List.of("nsf", "nih", "doe");

    @TempDir
    private Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3})
    void aClosedMonthNeverChangesAndEveryDollarIsInOnePlace(long seed) {
        Random random = new Random(seed);
        int[] bill = random.ints(DAYS, 20, 200).toArray();
        CliSandbox site = new CliSandbox(folder, Map.of())
                .write("hpcbudget.yaml", """
                budgets: budgets.csv
                funds: funds.csv
                corePrice: {usdPerWeek: 23.688}
                costs: {file: costs.csv}
                usage: {file: jobs.txt}
                """)
                .write("budgets.csv", "group,weeklyBudget\ngeo,\n")
                .write("funds.csv", funds(random))
                .write("costs.csv", costs(bill))
                .write("jobs.txt", jobs(random));
        site.run("run --at 2025-03-05").output();
        site.run("chargeback --month 2025-01 --close --at 2025-03-05").output();
        JsonNode closed = site.json("chargeback --month 2025-01 --at 2025-03-05");

        for (int step = 0; step < 8; step++) {
            String at = " --at " + LocalDate.of(2025, 3, 6).plusDays(step);
            int job = 1 + random.nextInt(2 * DAYS);

            switch (step % 4) {
                // A fund that is closed on the job's day, or has paid for it already, refuses it.
                case 0 ->
                    assertThat(IntStream.range(0, 60)
                                    .anyMatch(attempt -> site.run("move --job " + (1 + random.nextInt(2 * DAYS))
                                                            + " --to " + FUNDS.get(attempt % FUNDS.size())
                                                            + " --reason test" + at)
                                                    .status()
                                            == 0))
                            .as("some move is made")
                            .isTrue();
                case 1 -> site.run("refund " + job + " --reason test" + at).output();
                case 2 -> {
                    bill[random.nextInt(31)] = random.nextInt(300);
                    site.write("costs.csv", costs(bill));
                }
                default -> site.write("funds.csv", funds(random));
            }

            JsonNode geo = site.json("run" + at).at("/groups/0");
            List<JsonNode> lines =
                    site.json("statement geo" + at).get("lines").valueStream().toList();
            double refunded =
                    sum(lines.stream().filter(line -> line.get("kind").asText().equals("refund")), "amount");
            assertThat(sum(geo.get("funds").valueStream(), "spent")
                            + geo.get("unfunded").asDouble()
                            + refunded)
                    .isCloseTo(IntStream.of(bill).sum(), within(0.05));
            geo.get("funds")
                    .forEach(each -> assertThat(sum(
                                    lines.stream()
                                            .filter(line -> line.get("fund").equals(each.get("name"))),
                                    "amount"))
                            .as("the statement of %s", each)
                            .isCloseTo(each.get("balance").asDouble(), within(0.5)));
            assertThat(site.json("chargeback --month 2025-01" + at)).isEqualTo(closed);
        }
    }

    private static double sum(Stream<JsonNode> rows, String field) {
        return rows.mapToDouble(row -> row.get(field).asDouble()).sum();
    }

    private static String funds(Random random) {
        return FUNDS.stream()
                .map(name -> {
                    LocalDate first = START.plusDays(random.nextInt(25));
                    return name + ",geo," + (random.nextInt(4000) + (name.equals(FUNDS.get(0)) ? 6000 : 0)) + ","
                            + first + "," + first.plusDays(name.equals(FUNDS.get(0)) ? 100 : random.nextInt(60)) + "\n";
                })
                .collect(joining("", "fund,group,amount,start,end\n", ""));
    }

    private static String costs(int[] bill) {
        return IntStream.range(0, DAYS)
                .mapToObj(day -> START.plusDays(day) + ",geo," + bill[day] + "\n")
                .collect(joining("", "date,group,cost\n", ""));
    }

    private static String jobs(Random random) {
        return IntStream.range(0, 2 * DAYS)
                .mapToObj(index -> (index + 1) + "|geo|" + (index % 2 == 0 ? "ana" : "ben") + "|COMPLETED|"
                        + START.plusDays(index / 2) + "T01:00:00|36000|" + (1 + random.nextInt(30)) + "\n")
                .collect(joining("", "JobIDRaw|Account|User|State|Start|ElapsedRaw|AllocCPUS\n", ""));
    }
}
