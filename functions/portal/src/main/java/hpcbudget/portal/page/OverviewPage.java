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
import java.util.Optional;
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
        List<Block> blocks = new ArrayList<>(List.of(
                new Banner(
                        Frame.tone(summary),
                        summary.sentence(),
                        Stream.concat(
                                        summary.details().stream(),
                                        Stream.of(
                                                        "Some of these figures are older, since the last cycle could not work them out.")
                                                .filter(warning -> !status.current()))
                                .toList()),
                new Figures(figures())));
        chart().ifPresent(blocks::add);
        funds().ifPresent(blocks::add);
        blocks.add(new Columns(
                Stream.concat(Stream.of(members()), queues().stream()).toList()));
        Stream.of(waste(), statements(), administration())
                .flatMap(Optional::stream)
                .forEach(blocks::add);
        return Frame.around(call, name.toString(), call.visit().pages().asOf(), Pages.tabs(name, Pages.GROUP), blocks);
    }

    /** The funds have a table of their own. */
    private List<LabelledValue> figures() {
        return page.summary().figures().stream()
                .filter(figure -> !figure.label().startsWith(FundsView.FUND))
                .toList();
    }

    private Optional<Section> chart() {
        return Optional.ofNullable(page.summary().position())
                .filter(position -> page.chart().size() > 1)
                .map(position -> new Section(
                        "Spend against pace, since "
                                + Dates.full(page.chart().get(0).day()),
                        new Chart(page.chart().stream()
                                .map(point -> new Chart.Point(
                                        point.day(),
                                        point.spent() == null ? "" : position.show(point.spent()),
                                        position.show(point.pace())))
                                .toList())));
    }

    private Optional<Section> funds() {
        return status.under(FundsStatus.class).map(funds -> {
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
        });
    }

    private Section members() {
        Map<String, Money> costs = page.costBy(GroupPage.Share::user);
        Map<String, Money> available = new TreeMap<>();
        status.under(MembersStatus.class)
                .ifPresent(all -> all.members()
                        .forEach(member -> Optional.ofNullable(member.available())
                                .ifPresent(left -> available.put(member.name(), left))));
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

    private Optional<Section> queues() {
        Map<String, Money> costs = page.costBy(GroupPage.Share::queue);
        return Optional.of(costs)
                .filter(all -> all.keySet().stream().anyMatch(queue -> !queue.isEmpty()))
                .map(all -> new Section(
                        "Queues" + LATELY,
                        new Listing<>(
                                        "queues",
                                        all.entrySet().stream()
                                                .sorted(Map.Entry.<String, Money>comparingByValue()
                                                        .reversed())
                                                .toList())
                                .text("Queue", each -> each.getKey().isEmpty() ? "(no job)" : each.getKey())
                                .figure("Spent", Map.Entry::getValue)
                                .show(call, "")));
    }

    private Optional<Section> waste() {
        return Optional.of(page.waste())
                .filter(lines -> !lines.isEmpty())
                .map(lines -> new Section(
                        "Waste" + LATELY,
                        new Paragraphs("Machines are billed whole, from boot to shutdown. These figures are metered. "
                                + page.wasteAdvice()),
                        new Listing<>("wasteful queues", lines)
                                .text("Queue", GroupPage.QueueWaste::queue)
                                .figure("Used by jobs", GroupPage.QueueWaste::used)
                                .figure("Unused cores", GroupPage.QueueWaste::unusedCores)
                                .figure("Booting", GroupPage.QueueWaste::booting)
                                .figure("Idle", GroupPage.QueueWaste::idle)
                                .show(call, "")));
    }

    /** A member's is of their own cost. */
    private Optional<Section> statements() {
        Optional<String> user =
                actor.sees(name, "*") ? Optional.of("") : call.visit().roles().userIn(name);
        return user.map(own -> new Section(
                "Statements",
                new Links(
                        own.isEmpty() ? "Every grant, cost, refund, move and lapse:" : "Your own cost, day by day:",
                        Stream.of("csv", "xlsx")
                                .map(format -> new Link(
                                        format.equals("csv") ? "CSV" : "Excel",
                                        Urls.with(
                                                Route.API + Route.fill(Downloads.STATEMENT + "." + format, name),
                                                Map.of("user", own))))
                                .toList())));
    }

    private Optional<Section> administration() {
        if (!call.visit().roles().administrator()) {
            return Optional.empty();
        }
        PolicyType policy = status.group().policy();
        List<Block> blocks = new ArrayList<>();
        if (policy == PolicyType.CORE_LIMIT || policy == PolicyType.PACED) {
            blocks.add(Change.BOOST
                    .with(Change.USD.labelled(
                            policy == PolicyType.PACED ? "Dollars to release early" : "Budget in dollars a week"))
                    .form(call, name));
        }
        blocks.add(RequestsPage.fitted(Change.GRANT, page).form(call, name));
        blocks.add((status.stopped() ? Change.UNFREEZE : Change.FREEZE).form(call, name));
        return Optional.of(new Section(
                "For administrators",
                Stream.concat(
                                Stream.of(new Paragraphs(Stream.concat(
                                                status.arithmetic().stream(),
                                                Stream.of("In Slurm: " + status.state()
                                                        + (status.caveat().isEmpty()
                                                                ? "."
                                                                : ", " + status.caveat() + ".")))
                                        .toList())),
                                blocks.stream())
                        .toList()));
    }
}
