package hpcbudget.portal.page;

import hpcbudget.core.app.service.MonthEndService;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.finance.Bridge;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.finance.Journal;
import hpcbudget.core.report.finance.Subtotals;
import hpcbudget.formats.report.ChargebackSheet;
import hpcbudget.portal.api.Change;
import hpcbudget.portal.api.Downloads;
import hpcbudget.portal.html.Banner;
import hpcbudget.portal.html.Block;
import hpcbudget.portal.html.Figures;
import hpcbudget.portal.html.Form;
import hpcbudget.portal.html.Link;
import hpcbudget.portal.html.Links;
import hpcbudget.portal.html.Listing;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.html.Paragraphs;
import hpcbudget.portal.html.Section;
import hpcbudget.portal.html.Sum;
import hpcbudget.portal.html.Tone;
import hpcbudget.portal.http.Urls;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Route;
import java.time.LocalDate;
import java.time.YearMonth;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/** A month's chargeback, its bridge to the invoice and its journal, and closing it. */
final class MonthEndPage {

    private final Call call;
    private final YearMonth month;
    private final Chargeback chargeback;

    MonthEndPage(Call call) {
        this.call = call;
        this.month = call.month();
        this.chargeback = Downloads.chargeback(call);
    }

    Page page() {
        Subtotals subtotals = Subtotals.of(chargeback);
        List<Block> blocks = new ArrayList<>(List.of(standing()));
        if (chargeback.daysWithoutCost() != null) {
            blocks.add(new Banner(
                    Tone.WARNING,
                    "The bill may be incomplete.",
                    Text.sentence(chargeback.daysWithoutCost().toString())));
        }
        blocks.addAll(List.of(
                new Figures(List.of(
                        new LabelledValue(
                                "Charged to codes", subtotals.charged().toString()),
                        new LabelledValue("Unfunded", subtotals.unfunded().toString()),
                        new LabelledValue(
                                "The account's total", chargeback.accountTotal().toString()))),
                bridge(),
                lines(),
                journal()));
        if (!chargeback.isClosed()) {
            blocks.add(new Section(
                    "Closing",
                    new Paragraphs("A closed month never changes. A later move or refund is a line in the next."),
                    Change.CLOSE.form(call, month)));
        }
        // An open month is as old as its oldest part: the jobs and changes that the last cycle recorded.
        return chargeback.isClosed()
                ? Frame.around(call, "Month end", "", neighbours(), blocks)
                : Frame.around(call, "Month end", call.visit().pages().asOf(), neighbours(), blocks);
    }

    private Banner standing() {
        return chargeback.isClosed()
                ? new Banner(
                        Tone.GOOD,
                        "This month is closed, and its figures will not change.",
                        "It was closed " + chargeback.closed() + ".")
                : new Banner(
                        Tone.PLAIN,
                        "This month is open.",
                        "Its figures can still change. The bill was read for this page, and may lack the last day or two. Jobs are as the last cycle recorded them.");
    }

    private Section bridge() {
        return new Section(
                "Bridge to the invoice",
                new Sum(Bridge.of(chargeback).steps().stream()
                        .map(step -> new Sum.Line(
                                step.kind().label(), step.amount(), step.kind().isTotal()))
                        .toList()),
                Form.query(call, Route.fill(Pages.MONTH, month), Downloads.INVOICE, "Compare"),
                new Links("Download:", List.of(download("Subtotals and bridge", Downloads.SUMMARY))));
    }

    private Section lines() {
        return new Section(
                "Chargeback",
                new Paragraphs(ChargebackSheet.statement(chargeback)),
                new Listing<>("lines", chargeback.lines())
                        .text(
                                "Line",
                                line -> Text.word(line.kind())
                                        + (line.month().equals(month) ? "" : ", adjusting " + line.month()))
                        .text("Group", Chargeback.Line::group)
                        .text("Code", Chargeback.Line::costCentre)
                        .text("Member", Chargeback.Line::user)
                        .figure("Cost", Chargeback.Line::amount)
                        .brief()
                        .show(call, "The month has no cost."),
                new Links(
                        "Download:",
                        List.of(
                                download("CSV", Downloads.CHARGEBACK + ".csv"),
                                download("Excel", Downloads.CHARGEBACK + ".xlsx"))));
    }

    private Section journal() {
        Journal journal = call.visit().ask(MonthEndService::new).journal(chargeback);
        return new Section(
                journal.draft() ? "Journal, a draft until the month is closed" : "Journal",
                new Listing<>("postings", journal.postings())
                        .text("Code", Journal.Posting::code)
                        .text("Group", Journal.Posting::group)
                        .text("Description", Journal.Posting::description)
                        .figure("Debit", posting -> ifPositive(posting.amount()), Journal.Posting::amount)
                        .figure(
                                "Credit",
                                posting -> ifPositive(posting.amount().times(-1)),
                                posting -> posting.amount().times(-1))
                        .brief()
                        .show(call, "There is nothing to post."),
                new Links("Download:", List.of(download("Journal", Downloads.JOURNAL))));
    }

    private List<Link> neighbours() {
        LocalDate today = DateRange.dayOf(call.now());
        return Stream.of(-2, -1, 0, 1)
                .map(month::plusMonths)
                .filter(other -> !other.atDay(1).isAfter(today))
                .map(other -> new Link(
                        other.format(DateTimeFormatter.ofPattern("MMM yyyy", Locale.US)),
                        Route.fill(Pages.MONTH, other),
                        other.equals(month)))
                .toList();
    }

    private Link download(String text, String path) {
        return new Link(text, Urls.with(Route.API + Route.fill(path, month), Map.of("invoice", call.text("invoice"))));
    }

    private static String ifPositive(Money amount) {
        return amount.exceeds(Money.ZERO) ? amount.toString() : "";
    }
}
