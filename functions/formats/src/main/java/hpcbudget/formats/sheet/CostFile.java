package hpcbudget.formats.sheet;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.bill.AccountBill;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.table.Amounts;
import hpcbudget.formats.table.Columns;
import hpcbudget.formats.table.Row;
import hpcbudget.formats.table.Sheet;
import hpcbudget.formats.table.Table;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** A bill in a file with the header {@code date,group,cost}. It counts as complete: a day that it leaves out cost nothing. */
public final class CostFile implements CostSource {
    private static final Columns COLUMNS = new Columns(
            List.of("date", "group", "cost", "queue", "computeResource", "instanceType", "nodeType", "hours"),
            Map.of("day", "date", "amount", "cost"));

    private final List<CostLine> lines;

    public CostFile(InputFile file) {
        Predicate<Row> isHeader = row -> COLUMNS.in(row).containsAll(List.of("date", "group", "cost"));
        Table table = Table.underHeader(file.name(), Sheet.read(file, isHeader), COLUMNS, isHeader)
                .orElseThrow(() -> new BadInputException(
                        file.name(), 1, "there is no header; start the file with date,group,cost"));
        Amounts amounts = table.amounts("cost", "hours");
        this.lines = table.rows().stream()
                .map(row -> new CostLine(
                        table.required(row, "date", table::date),
                        table.text(row, "group"),
                        table.required(row, "cost", amounts::cost),
                        new NodePool(
                                table.text(row, "queue"),
                                table.text(row, "computeResource"),
                                table.text(row, "instanceType")),
                        CostLine.isOverhead(table.text(row, "nodeType")),
                        table.optional(
                                        row,
                                        "hours",
                                        text -> CostLine.seconds(
                                                amounts.cost(text).dollars()))
                                .orElse(0L)))
                .toList();
    }

    @Override
    public List<CostLine> read(DateRange days) {
        return lines.stream().filter(line -> days.contains(line.day())).toList();
    }

    /** Days are final only if the file begins by the last of them, and reaches it. */
    @Override
    public AccountBill wholeAccount(DateRange days) {
        boolean covered = lines.stream().anyMatch(line -> !line.day().isAfter(days.last()))
                && lines.stream().anyMatch(line -> !line.day().isBefore(days.last()));
        return new AccountBill(Money.sum(read(days).stream().map(CostLine::amount)), Money.ZERO, Money.ZERO, !covered);
    }

    @Override
    public boolean billedPerRequest() {
        return false;
    }

    @Override
    public String key() {
        return "the amounts in the cost file";
    }
}
