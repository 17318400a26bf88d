package hpcbudget.formats.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Member;
import hpcbudget.core.group.Membership;
import hpcbudget.core.group.Mode;
import hpcbudget.core.group.PolicyType;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.table.Column;
import hpcbudget.formats.table.SizeLimit;
import hpcbudget.formats.table.TableLayout;
import java.io.IOException;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** One table, saved in many ways, gives one result. */
class SpellingsTest {
    private static final String SEED = "20250304";
    private static final int TRIES = 150;
    private static final List<String> GROUPS = List.of("geo", "bio", "chem-2", "astro_lab", "1234", "may");

    @Property(seed = SEED, tries = TRIES, shrinking = ShrinkingMode.OFF)
    void aBudgetSheet(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<List<Object>> table = table(
                random,
                row -> List.of(
                        GROUPS.get(row),
                        amount(random, row),
                        day(random, row),
                        (long) random.nextInt(5000),
                        "Köln " + row));

        BudgetSheet sheet = BudgetSheet.read(
                new Spellings(random).save(List.of("group", "weeklyBudget", "from", "maxCores", "costCentre"), table),
                Mode.OBSERVE,
                PolicyType.PACED,
                Set.of());

        assertThat(sheet.rows())
                .extracting(row -> List.<Object>of(
                        row.group().name().toString(),
                        row.group().budget().amount(),
                        row.from(),
                        row.maxCores().count(),
                        row.group().costCentre()))
                .containsExactlyElementsOf(table);
        assertThat(sheet.warnings()).allMatch(warning -> warning.endsWith("\"Remarks\""));
    }

    @Property(seed = SEED, tries = TRIES, shrinking = ShrinkingMode.OFF)
    void aCostFile(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<List<Object>> table = table(
                random,
                row -> List.of(
                        day(random, row),
                        row == 3 ? "" : GROUPS.get(row),
                        amount(random, row).times(row == 2 ? -1 : 1)));

        CostFile file = new CostFile(new Spellings(random).save(List.of("date", "group", "cost"), table));

        assertThat(file.read(new DateRange(LocalDate.MIN, LocalDate.MAX)))
                .extracting(line -> List.<Object>of(line.day(), line.group(), line.amount()))
                .containsExactlyInAnyOrderElementsOf(table);
        assertThat(file.warnings()).isEmpty();
    }

    @Property(seed = SEED, tries = TRIES, shrinking = ShrinkingMode.OFF)
    void aTableThatOnlyDeclaresItsColumns(@ForAll long seed) throws IOException {
        List<Column<?>> columns = List.of(
                Column.text("instance").required(),
                Column.count("cpus").required(),
                Column.amount("usdPerHour").required(),
                Column.time("start").required());
        Random random = new Random(seed);
        List<List<Object>> table = table(
                random,
                row -> List.of(
                        "i-0" + row,
                        1L + random.nextInt(2000),
                        amount(random, row),
                        DateRange.startOf(day(random, row)).plusSeconds(60L * random.nextInt(1440))));

        InputFile file =
                new Spellings(random).save(columns.stream().map(Column::name).toList(), table);

        assertThat(new TableLayout(SizeLimit.RECORD, columns)
                        .read(file)
                        .map(row -> columns.stream().<Object>map(row::get).toList())
                        .rows())
                .isEqualTo(table);
    }

    @Property(seed = SEED, tries = TRIES, shrinking = ShrinkingMode.OFF)
    void aSheetOfFunds(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<List<Object>> table = table(
                random,
                row -> List.of(
                        "grant " + row,
                        "geo",
                        amount(random, row),
                        day(random, row),
                        day(random, row).plusYears(1),
                        "NSF-" + row));
        BudgetSheet budgets = BudgetSheet.read(
                new InputFile("budgets.csv", "geo,100".getBytes(UTF_8)), Mode.OBSERVE, PolicyType.CORE_LIMIT, Set.of());

        FundSheet sheet = FundSheet.read(
                new Spellings(random).save(List.of("fund", "group", "amount", "start", "end", "code"), table));

        assertThat(sheet.toRules(budgets.rows(), List.of()).rows())
                .extracting(fund -> List.<Object>of(
                        fund.name(), fund.group().toString(), fund.amount(), fund.start(), fund.end(), fund.code()))
                .containsExactlyInAnyOrderElementsOf(table);
    }

    @Property(seed = SEED, tries = TRIES, shrinking = ShrinkingMode.OFF)
    void aFileOfMachines(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<List<Object>> table = table(random, row -> {
            Instant start = DateRange.startOf(day(random, row)).plusSeconds(60L * random.nextInt(1440));
            return List.of(
                    "i-0" + row,
                    "n" + row,
                    1L + random.nextInt(2000),
                    amount(random, row),
                    start,
                    start.plusSeconds(7200));
        });
        String plain = table.stream()
                .map(row -> row.stream()
                        .map(cell ->
                                cell instanceof Money price ? price.dollars().toPlainString() : cell.toString())
                        .collect(joining(",")))
                .collect(joining("\n", "instance,node,cpus,usdPerHour,start,end\n", "\n"));

        MachineFile file = new MachineFile(
                new Spellings(random).save(List.of("instance", "node", "cpus", "usdPerHour", "start", "end"), table));

        assertThat(file.read())
                .hasSameSizeAs(table)
                .isEqualTo(new MachineFile(new InputFile("plain", plain.getBytes(UTF_8))).read());
    }

    @Property(seed = SEED, tries = TRIES, shrinking = ShrinkingMode.OFF)
    void aSheetOfMembers(@ForAll long seed) throws IOException {
        Random random = new Random(seed);
        List<List<Object>> table =
                table(random, row -> List.of("user" + row, GROUPS.get(row), "user" + row + "@example.org"));

        MemberSheet sheet = MemberSheet.read(
                new Spellings(random).save(List.of("user", "group", "email"), table),
                GROUPS.stream().map(GroupName::new).collect(toSet()));

        assertThat(sheet.members())
                .containsExactlyElementsOf(table.stream()
                        .map(row -> new Member(
                                new Membership(
                                        new GroupName(row.get(1).toString()),
                                        row.get(0).toString()),
                                Optional.of(new EmailAddress(row.get(2).toString()))))
                        .toList());
    }

    private static List<List<Object>> table(Random random, IntFunction<List<Object>> row) {
        return IntStream.range(0, 2 + random.nextInt(GROUPS.size() - 1))
                .mapToObj(row)
                .toList();
    }

    /** Only the second row is sure to show how numbers and dates are written. */
    private static Money amount(Random random, int row) {
        return Money.of(BigDecimal.valueOf((1 + random.nextInt(20_000)) * 100L + (row == 1 ? 25 : 0), 2));
    }

    private static LocalDate day(Random random, int row) {
        return LocalDate.of(2025, 1 + random.nextInt(12), row == 1 ? 20 : 1 + random.nextInt(12));
    }
}
