package hpcbudget.portal.page;

import hpcbudget.core.app.service.MonthEndService;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.formats.report.ChargebackSheet;
import hpcbudget.portal.api.Change;
import hpcbudget.portal.api.Downloads;
import hpcbudget.portal.html.Banner;
import hpcbudget.portal.html.Block;
import hpcbudget.portal.html.Link;
import hpcbudget.portal.html.Links;
import hpcbudget.portal.html.Listing;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.html.Paragraphs;
import hpcbudget.portal.html.Section;
import hpcbudget.portal.html.Tone;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Route;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A month's chargeback, and closing it. */
final class MonthEndPage {
    private MonthEndPage() {}

    static Page of(Call call) {
        YearMonth month = call.month();
        Chargeback chargeback = call.visit().ask(MonthEndService::new).chargeback(month, Optional.empty());
        List<Block> blocks = new ArrayList<>(List.of(
                chargeback.closed().isEmpty()
                        ? new Banner(
                                Tone.PLAIN,
                                "This month is open.",
                                "Its figures are from the bill as it is now, and can still change.")
                        : new Banner(
                                Tone.GOOD,
                                "This month is closed, and its figures will not change.",
                                chargeback.closed()),
                new Paragraphs(ChargebackSheet.statement(chargeback))));
        blocks.add(new Section(
                "Chargeback",
                new Listing<>("lines", chargeback.lines())
                        .text("Line", line -> Text.word(line.kind()))
                        .text("Group", Chargeback.Line::group)
                        .text("Code", Chargeback.Line::costCentre)
                        .text("Member", Chargeback.Line::user)
                        .figure("Cost", Chargeback.Line::amount)
                        .show(call, "The month has no cost."),
                new Links(
                        "Download:",
                        Stream.of("csv", "xlsx")
                                .map(format -> new Link(
                                        format.equals("csv") ? "CSV" : "Excel",
                                        Route.API + Route.fill(Downloads.CHARGEBACK + "." + format, month)))
                                .toList())));
        if (chargeback.closed().isEmpty()) {
            blocks.add(new Section(
                    "Closing",
                    new Paragraphs("A closed month never changes. A later move or refund is a line in the next."),
                    Change.CLOSE.form(call, month)));
        }
        return Frame.around(
                call,
                "Month end",
                "",
                Stream.of(-2, -1, 0, 1)
                        .map(month::plusMonths)
                        .filter(other -> !other.atDay(1)
                                .isAfter(DateRange.dayOf(
                                        call.visit().site().clock().instant())))
                        .map(other -> new Link(
                                other.format(DateTimeFormatter.ofPattern("MMM yyyy", Locale.US)),
                                "/months/" + other,
                                other.equals(month)))
                        .toList(),
                blocks);
    }
}
