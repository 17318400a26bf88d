package hpcbudget.portal.page;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.page.GroupJobs;
import hpcbudget.core.report.page.GroupPage;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.formats.api.PortalJson;
import hpcbudget.portal.api.Quotes;
import hpcbudget.portal.html.Banner;
import hpcbudget.portal.html.Block;
import hpcbudget.portal.html.Form;
import hpcbudget.portal.html.Listing;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.html.Paragraphs;
import hpcbudget.portal.html.Section;
import hpcbudget.portal.html.Tone;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Route;
import java.util.List;
import java.util.Locale;
import java.util.Objects;

/** A group's jobs, or for a member their own: what each cost, why one waits, and what a new one would cost. */
final class JobsPage {
    private final Call call;
    private final GroupStatus status;
    private final GroupName name;
    private final GroupJobs jobs;

    JobsPage(Call call) {
        this.call = call;
        this.status = call.groupPage().status();
        this.name = status.group().name();
        this.jobs = call.visit().pages().jobs(name);
    }

    Page page() {
        Listing<GroupJobs.Started> started = new Listing<>("jobs", jobs.started())
                .text("Job", GroupJobs.Started::id)
                .text("Cluster", GroupJobs.Started::cluster)
                .text("Member", GroupJobs.Started::user)
                .text("Queue", GroupJobs.Started::queue)
                .text("Started, UTC", job -> Frame.time(job.start()))
                .text("State", job -> job.state().toLowerCase(Locale.ROOT).replace('_', ' '))
                .figure("Core-hours", GroupJobs.Started::coreHours)
                .figure(
                        "Cost",
                        job -> Objects.toString(job.cost(), ""),
                        job -> requireNonNullElse(job.cost(), Money.ZERO))
                .text("Basis", GroupJobs.Started::basis);
        return Frame.around(
                call,
                name.toString(),
                call.visit().pages().asOf(),
                Pages.tabs(name, Pages.JOBS),
                List.of(
                        new Section(
                                "What would start now?",
                                new Paragraphs(call.visit().headroom(status))),
                        new Section(
                                "Waiting for a limit",
                                new Listing<>("waiting jobs", jobs.waiting())
                                        .text("Job", GroupJobs.Waiting::id)
                                        .text("Member", GroupJobs.Waiting::user)
                                        .text("Submitted, UTC", job -> Frame.time(job.submitted()))
                                        .text("Why", GroupJobs.Waiting::reason)
                                        .brief()
                                        .show(call, "The last cycle saw no job that waits for a budget's limit.")),
                        new Section("What would a job cost?", quote()),
                        new Section(
                                "Latest jobs",
                                started.show(call, "No job has run in the last " + GroupPage.RECENT_DAYS + " days."))));
    }

    private List<Block> quote() {
        Form form = Form.query(call, Route.fill(Pages.JOBS, name), Quotes.JOB, "Quote");
        if (call.given("cpus").isEmpty()) {
            return List.of(form);
        }
        try {
            PortalJson.JobPrice price = Quotes.of(call.checked(Quotes.JOB));
            String cost = (price.usd() == null ? "" : "an estimated " + price.usd() + ", or ") + price.serviceUnits()
                    + " service units";
            return List.of(
                    form,
                    price.obstacles().isEmpty()
                            ? new Banner(Tone.GOOD, "It would cost " + cost + ". No limit would hold it back.")
                            : new Banner(
                                    Tone.WARNING, "It would cost " + cost + ". It would wait.", price.obstacles()));
        } catch (BadInputException mistake) {
            return List.of(form, new Banner(Tone.BAD, Text.sentence(String.valueOf(mistake.getMessage()))));
        }
    }
}
