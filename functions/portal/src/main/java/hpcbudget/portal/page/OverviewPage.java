package hpcbudget.portal.page;

import static java.util.Comparator.comparing;

import hpcbudget.core.app.service.Actor;
import hpcbudget.core.common.Dates;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.fund.FundBalance;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.policy.funds.MembersStatus;
import hpcbudget.core.report.page.GroupPage;
import hpcbudget.core.report.status.BudgetPosition;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import hpcbudget.core.report.view.FundsView;
import hpcbudget.portal.api.Change;
import hpcbudget.portal.api.Downloads;
import hpcbudget.portal.html.Banner;
import hpcbudget.portal.html.Block;
import hpcbudget.portal.html.Chart;
import hpcbudget.portal.html.Columns;
import hpcbudget.portal.html.Figures;
import hpcbudget.portal.html.Link;
import hpcbudget.portal.html.Links;
import hpcbudget.portal.html.Listing;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.html.Paragraphs;
import hpcbudget.portal.html.Section;
import hpcbudget.portal.http.Urls;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** A group's money: what is left, how it has gone, and what its owners and the centre can do about it. */
final class OverviewPage {
    private static final String LATELY = " in the last " + GroupPage.RECENT_DAYS + " days";

    private final Call call;
    private final Actor actor;
    private final GroupPage page;
    private final GroupStatus status;
    private final GroupName name;

    OverviewPage(Call call) {
        this.call = call;
        this.actor = call.visit().actor();
        this.page = call.groupPage();
        this.status = page.status();
        this.name = status.group().name();
    }

    Page page() {
        GroupSummary summary = page.summary();
        List<String> details = new ArrayList<>(summary.details());
        if (!status.current()) {
            details.add("Some of these figures are older, since the last cycle could not work them out.");
        }
        List<Block> blocks = new ArrayList<>(
                List.of(new Banner(Frame.tone(summary), summary.sentence(), details), new Figures(figures())));
        if (summary.position() != null && page.chart().size() > 1) {
            blocks.add(chart(summary.position()));
        }
        status.under(FundsStatus.class).map(this::funds).ifPresent(blocks::add);
        Map<String, Money> byQueue = page.costBy(GroupPage.Share::queue);
        blocks.add(new Columns(
                byQueue.keySet().stream().allMatch(String::isEmpty)
                        ? List.of(members())
                        : List.of(members(), queues(byQueue))));
        if (!page.waste().isEmpty()) {
            blocks.add(waste());
        }
        if (actor.sees(name, "*")) {
            blocks.add(statements("Every grant, cost, refund, move and lapse:", ""));
        } else {
            call.visit()
                    .roles()
                    .userIn(name)
                    .ifPresent(user -> blocks.add(statements("Your own cost, day by day:", user)));
        }
        if (call.visit().roles().administrator()) {
            blocks.add(administration());
        }
        return Frame.around(call, name.toString(), call.visit().pages().asOf(), Pages.tabs(name, Pages.GROUP), blocks);
    }

    /** The funds have a table of their own. */
    private List<LabelledValue> figures() {
        return page.summary().figures().stream()
                .filter(figure -> !figure.label().startsWith(FundsView.FUND))
                .toList();
    }

    private Section chart(BudgetPosition position) {
        return new Section(
                "Spend against pace, since " + Dates.full(page.chart().get(0).day()),
                new Chart(page.chart().stream()
                        .map(point -> new Chart.Point(
                                point.day(),
                                point.spent() == null ? "" : position.show(point.spent()),
                                position.show(point.pace())))
                        .toList()));
    }

    private Section funds(FundsStatus funds) {
        List<Block> blocks = new ArrayList<>(List.of(new Listing<>("funds", funds.funds())
                .text("Fund", FundBalance::name)
                .text("Code", FundBalance::code)
                .text("From", fund -> fund.days().first())
                .text("Until", fund -> fund.days().last())
                .figure("Budget", FundBalance::amount)
                .figure("Spent", FundBalance::spent)
                .figure("Left", FundBalance::balance)
                .figure("Lapsed", FundBalance::lapsed)
                .show(call, "The group has no funds.")));
        if (actor.owns(name) && funds.funds().size() > 1) {
            blocks.add(Change.MOVE
                    .with(Change.FUND.among(
                            funds.funds().stream().map(FundBalance::name).toList()))
                    .form(call, name));
        }
        return new Section("Funds", blocks);
    }

    private Section members() {
        Map<String, Money> costs = page.costBy(GroupPage.Share::user);
        Map<String, Money> available = new TreeMap<>();
        for (var member :
                status.under(MembersStatus.class).map(MembersStatus::members).orElse(List.of())) {
            Money left = member.available();
            if (left != null) {
                available.put(member.name(), left);
            }
        }
        Function<String, Money> cost = user -> costs.getOrDefault(user, Money.ZERO);
        Listing<String> list = new Listing<>(
                        "members",
                        Stream.concat(costs.keySet().stream(), available.keySet().stream())
                                .distinct()
                                .sorted(comparing(cost).reversed())
                                .toList())
                .text("Member", user -> !user.isEmpty() ? user : actor.sees(name, "*") ? "(no job)" : "(everyone else)")
                .figure("Spent", cost)
                .brief();
        if (!available.isEmpty()) {
            list.figure(
                    "Left of their own limit",
                    user -> Objects.toString(available.get(user), ""),
                    user -> available.getOrDefault(user, Money.ZERO));
        }
        List<Block> blocks = new ArrayList<>(List.of(list.show(call, "Nothing has been spent" + LATELY + ".")));
        if (actor.owns(name) && status.group().policy() != PolicyType.NONE) {
            blocks.add(Change.CAP.form(call, name));
        }
        return new Section("Members" + LATELY, blocks);
    }

    private Section queues(Map<String, Money> costs) {
        return new Section(
                "Queues" + LATELY,
                new Listing<>(
                                "queues",
                                costs.entrySet().stream()
                                        .sorted(Map.Entry.<String, Money>comparingByValue()
                                                .reversed())
                                        .toList())
                        .text("Queue", each -> each.getKey().isEmpty() ? "(no job)" : each.getKey())
                        .figure("Spent", Map.Entry::getValue)
                        .show(call, ""));
    }

    private Section waste() {
        return new Section(
                "Waste" + LATELY,
                new Paragraphs("Machines are billed whole, from boot to shutdown. These figures are metered. "
                        + page.wasteAdvice()),
                new Listing<>("wasteful queues", page.waste())
                        .text("Queue", GroupPage.QueueWaste::queue)
                        .figure("Used by jobs", GroupPage.QueueWaste::used)
                        .figure("Unused cores", GroupPage.QueueWaste::unusedCores)
                        .figure("Booting", GroupPage.QueueWaste::booting)
                        .figure("Idle", GroupPage.QueueWaste::idle)
                        .show(call, ""));
    }

    private Section statements(String lead, String user) {
        Function<String, String> href =
                format -> Urls.with(Route.API + Route.fill(Downloads.STATEMENT + format, name), Map.of("user", user));
        return new Section(
                "Statements",
                new Links(lead, List.of(new Link("CSV", href.apply(".csv")), new Link("Excel", href.apply(".xlsx")))));
    }

    private Section administration() {
        List<String> working = new ArrayList<>(status.arithmetic());
        working.add("In Slurm: " + status.state() + (status.caveat().isEmpty() ? "." : ", " + status.caveat() + "."));
        PolicyType policy = status.group().policy();
        List<Block> blocks = new ArrayList<>(List.of(new Paragraphs(working)));
        if (policy == PolicyType.CORE_LIMIT || policy == PolicyType.PACED) {
            blocks.add(Change.BOOST
                    .with(Change.USD.labelled(
                            policy == PolicyType.PACED ? "Dollars to release early" : "Budget in dollars a week"))
                    .form(call, name));
        }
        blocks.add(RequestsPage.fitted(Change.GRANT, page).form(call, name));
        blocks.add((status.stopped() ? Change.UNFREEZE : Change.FREEZE).form(call, name));
        return new Section("For administrators", blocks);
    }
}
