package hpcbudget.portal.page;

import hpcbudget.core.app.service.CentreOverview;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.portal.html.Banner;
import hpcbudget.portal.html.Figures;
import hpcbudget.portal.html.Links;
import hpcbudget.portal.html.Listing;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.html.Section;
import hpcbudget.portal.html.Tone;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Route;
import java.util.List;
import java.util.Locale;

/** The whole site: what needs attention, money that will go unused, the clusters, and the last cycle's health. */
final class CentrePage {
    private CentrePage() {}

    static Page of(Call call) {
        CentreOverview centre = call.visit().ask(CentreOverview::of);
        CycleStatus status = centre.status();
        List<GroupStatus> attention = centre.needingAttention();
        List<CentreOverview.Unused> unused = centre.unused();
        Figures figures = new Figures(List.of(
                new LabelledValue("Groups", count(status.groups())),
                new LabelledValue("Need attention", count(attention)),
                new LabelledValue(
                        "Would go unused",
                        Money.sum(unused.stream().map(CentreOverview.Unused::unused))
                                .toString()),
                new LabelledValue(
                        "Charged to no group last week",
                        status.unallocated(cause -> true).toString())));
        return Frame.around(
                call,
                "Centre",
                status.at(),
                List.of(),
                List.of(
                        health(status),
                        figures,
                        attention(call, attention),
                        unused(call, unused),
                        clusters(call, centre.clusters()),
                        problems(call, status.problems())));
    }

    private static Banner health(CycleStatus status) {
        long failures = status.problems().stream().filter(Problem::failure).count();
        return failures > 0
                ? new Banner(
                        Tone.BAD,
                        "The last cycle had " + Text.count(failures, "failure") + ".",
                        "They are listed below.")
                : new Banner(Tone.GOOD, "The last cycle did all of its work.");
    }

    private static Section attention(Call call, List<GroupStatus> groups) {
        return new Section(
                "Groups that need attention",
                GroupList.of(groups, Pages.GROUP)
                        .text(
                                "In Slurm",
                                group -> group.state() + (group.caveat().isEmpty() ? "" : ": " + group.caveat()))
                        .brief()
                        .show(call, "Every group can run."),
                Links.one(
                        call.visit().roles().administrator()
                                ? "Choose any group, to boost it, freeze it or grant it more"
                                : "See all groups",
                        "/groups"));
    }

    private static Section unused(Call call, List<CentreOverview.Unused> unused) {
        return new Section(
                "Money that would go unused at the recent pace",
                new Listing<>("budgets", unused)
                        .link("Group", CentreOverview.Unused::group, each -> Route.fill(Pages.GROUP, each.group()))
                        .text("Fund", CentreOverview.Unused::fund)
                        .text("Last day", CentreOverview.Unused::lastDay)
                        .figure("Left", CentreOverview.Unused::left)
                        .figure("Unused", CentreOverview.Unused::unused)
                        .brief()
                        .show(call, "No paced budget or fund would have money over."));
    }

    private static Section clusters(Call call, List<CentreOverview.Cluster> clusters) {
        return new Section(
                "Clusters",
                new Listing<>("clusters", clusters)
                        .text("Cluster", CentreOverview.Cluster::name)
                        .state(
                                "State",
                                CentreOverview.Cluster::state,
                                cluster -> cluster.reached() ? Tone.PLAIN : Tone.WARNING)
                        .show(call, "No cluster is connected."));
    }

    private static Section problems(Call call, List<Problem> problems) {
        return new Section(
                "Problems of the last cycle",
                new Listing<>("problems", problems)
                        .state(
                                "Kind",
                                problem -> problem.failure() ? "Failure" : "Warning",
                                problem -> problem.failure() ? Tone.BAD : Tone.WARNING)
                        .text("What", Problem::title)
                        .text("Cause and remedy", Problem::message)
                        .brief()
                        .show(call, "It had none."));
    }

    private static String count(List<?> items) {
        return String.format(Locale.ROOT, "%,d", items.size());
    }
}
