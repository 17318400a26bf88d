package hpcbudget.formats.sheet;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.metering.bill.AccountBill;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.table.Column;
import hpcbudget.formats.table.Row;
import hpcbudget.formats.table.Sheet;
import hpcbudget.formats.table.SizeLimit;
import hpcbudget.formats.table.Table;
import hpcbudget.formats.table.TableLayout;
import hpcbudget.formats.table.TableRow;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A bill in a file with the header {@code date,group,cost}, or as Cost Explorer downloads it. It counts as complete: a day that it leaves out cost nothing. */
public final class CostFile implements CostSource {
    private static final Column<Instant> DATE = Column.time("date")
            .required()
            .or("day")
            .orFailingThat("(lineitem)?usage(start)?date", "chargeperiodstart", "datetime|timestamp|time|hour");
    private static final Column<String> GROUP =
            GroupColumn.headed(Column.text("group")).requiredInHeader();
    private static final Column<Money> COST = Column.amount("cost")
            .required()
            .or("amount", "costs")
            .orFailingThat("(lineitem)?(net)?(unblended|amortized|billed|total|daily)costs?", "spend|spent|usd");
    private static final Column<String> QUEUE = Column.text("queue");
    private static final Column<String> RESOURCE = Column.text("computeResource");
    private static final Column<String> INSTANCE_TYPE = Column.text("instanceType");
    private static final Column<String> NODE_TYPE = Column.text("nodeType");
    private static final Column<Long> SECONDS =
            Column.number("hours").map(hours -> CostLine.seconds(hours.setScale(6, RoundingMode.HALF_EVEN)));
    private static final TableLayout LAYOUT =
            TableLayout.of(SizeLimit.RECORD, DATE, GROUP, COST, QUEUE, RESOURCE, INSTANCE_TYPE, NODE_TYPE, SECONDS);

    /** Other columns that say what a cost is for, so that a download for one service does not replace that for another. */
    private static final Pattern WHAT_WAS_BOUGHT = Pattern.compile(
            "service|product|usagetype|operation|region|account|resource|cluster|lineitem(id|type)|chargetype|recordtype");

    private final CostDays bill;
    private final List<String> warnings;

    public CostFile(InputFile file) {
        CostDays.Builder lines = new CostDays.Builder(file.name());
        Table table = table(file);
        List<Integer> bought = table.otherPositions(WHAT_WAS_BOUGHT);
        List<String> passedOver = table.forEach(row -> lines.add(
                row,
                row.get(DATE),
                new CostDays.Item(
                        group(row),
                        new NodePool(row.name(QUEUE), row.name(RESOURCE), row.name(INSTANCE_TYPE)),
                        CostLine.isOverhead(row.name(NODE_TYPE))),
                cells(row, bought),
                row.get(COST),
                row.optional(SECONDS).orElse(0L)));
        this.bill = lines.build();
        this.warnings =
                Stream.concat(passedOver.stream(), lines.warnings().stream()).toList();
    }

    /** What was passed over, and what may have been counted twice. */
    public List<Problem> warnings() {
        return warnings.stream()
                .map(text -> Problem.warning("cost-file/" + text, "The cost file needs a look", text))
                .toList();
    }

    @Override
    public List<CostLine> read(DateRange days) {
        return bill.lines(days).toList();
    }

    /** Days are final only if the file begins by the last of them, and reaches it. */
    @Override
    public AccountBill wholeAccount(DateRange days) {
        return new AccountBill(
                Money.sum(bill.lines(days).map(CostLine::amount)), Money.ZERO, Money.ZERO, !bill.spans(days.last()));
    }

    @Override
    public boolean billedPerRequest() {
        return false;
    }

    @Override
    public String key() {
        return "the amounts in the cost file";
    }

    /** NA may be the tag of a group for numerical analysis, whose cost must not be lost. */
    private static String group(TableRow row) {
        return row.text(GROUP).equals("NA") ? row.text(GROUP) : row.name(GROUP);
    }

    private static List<String> cells(TableRow row, List<Integer> positions) {
        return positions.isEmpty()
                ? List.of()
                : positions.stream()
                        .filter(position -> position < row.cells().size())
                        .map(row.cells()::get)
                        .toList();
    }

    private static Table table(InputFile file) {
        Sheet sheet =
                Sheet.read(file, LAYOUT.limit(), row -> CostExplorerDownload.isHeader(row) || LAYOUT.isHeader(row));
        if (sheet.top().stream().anyMatch(LAYOUT::isHeader)) {
            return LAYOUT.read(sheet);
        }
        return CostExplorerDownload.header(sheet)
                .map(header -> LAYOUT.read(
                        CostExplorerDownload.byGroup(sheet, header, DATE),
                        new Row(header.line(), CostExplorerDownload.HEADINGS),
                        Map.of()))
                .orElseGet(() -> LAYOUT.read(sheet));
    }
}
