package hpcbudget.formats.api;

import hpcbudget.core.app.access.Credential;
import hpcbudget.core.app.access.Roles;
import hpcbudget.core.app.service.CentreOverview;
import hpcbudget.core.app.submission.MoneyRequest;
import hpcbudget.core.app.submission.Submission;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.page.GroupJobs;
import hpcbudget.core.report.page.GroupPage;
import hpcbudget.core.report.status.GroupStatus;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the API answers, beside the JSON that it shares with the commands. */
public final class PortalJson {
    private PortalJson() {}

    public record Refusal(String error) {}

    public record Me(
            EmailAddress address,
            boolean administrator,
            boolean finance,
            List<GroupName> owns,
            List<GroupName> groups) {
        public static Me of(Roles roles) {
            return new Me(roles.person(), roles.administrator(), roles.finance(), roles.owned(), roles.groups());
        }
    }

    public record GroupLine(GroupName name, StatusJson.SummaryReport summary) {
        public static GroupLine of(GroupStatus group) {
            return new GroupLine(group.group().name(), StatusJson.SummaryReport.of(group.requireSummary()));
        }
    }

    public record GroupList(Instant asOf, List<GroupLine> groups) {}

    /** The chart is in the unit of the group's summary, and the rest is of the last 30 days. */
    public record Spending(
            Instant asOf,
            List<Point> chart,
            List<Spender> members,
            List<Spender> queues,
            List<QueueWaste> waste,
            String wasteAdvice) {
        public static Spending of(Instant asOf, GroupPage page) {
            return new Spending(
                    asOf,
                    page.chart().stream()
                            .map(point -> new Point(
                                    point.day(),
                                    point.spent() == null ? null : BigDecimal.valueOf(point.spent(), 6),
                                    BigDecimal.valueOf(point.pace(), 6)))
                            .toList(),
                    spenders(page.costBy(GroupPage.Share::user)),
                    spenders(page.costBy(GroupPage.Share::queue)),
                    page.waste().stream()
                            .map(line -> new QueueWaste(
                                    line.queue(), line.used(), line.unusedCores(), line.booting(), line.idle()))
                            .toList(),
                    page.wasteAdvice());
        }

        private static List<Spender> spenders(Map<String, Money> costs) {
            return costs.entrySet().stream()
                    .map(each -> new Spender(each.getKey(), each.getValue()))
                    .toList();
        }
    }

    public record Point(LocalDate day, @Nullable BigDecimal spent, BigDecimal pace) {}

    /** A member or a queue, and its cost.
     *
     * @param name empty for cost that is no job's, or that of members whom the reader may not see */
    public record Spender(String name, Money usd) {}

    public record QueueWaste(String queue, Money used, Money unusedCores, Money booting, Money idle) {}

    public record JobList(Instant asOf, List<String> wouldStart, List<StartedJob> started, List<WaitingJob> waiting) {
        public static JobList of(Instant asOf, List<String> wouldStart, GroupJobs jobs) {
            return new JobList(
                    asOf,
                    wouldStart,
                    jobs.started().stream()
                            .map(job -> new StartedJob(
                                    job.id(),
                                    job.cluster(),
                                    job.user(),
                                    job.queue(),
                                    job.state(),
                                    job.start(),
                                    job.coreHours(),
                                    job.cost(),
                                    job.basis()))
                            .toList(),
                    jobs.waiting().stream()
                            .map(job -> new WaitingJob(job.id(), job.user(), job.submitted(), job.reason()))
                            .toList());
        }
    }

    public record StartedJob(
            String id,
            String cluster,
            String user,
            String partition,
            String state,
            Instant start,
            ServiceUnits coreHours,
            @Nullable Money usd,
            String basis) {}

    public record WaitingJob(long id, String user, Instant submitted, String reason) {}

    /** A quote.
     *
     * @param obstacles why it would wait; none if it would start */
    public record JobPrice(
            Instant asOf,
            ServiceUnits serviceUnits,
            @Nullable Money usd,
            List<String> obstacles) {}

    public record Request(
            String id,
            GroupName group,
            EmailAddress by,
            String to,
            String user,
            BigDecimal amount,
            String unit,
            String reason,
            Instant at,
            String state,
            @Nullable EmailAddress decidedBy,
            @Nullable String decisionReason) {
        public static Request of(MoneyRequest request) {
            MoneyRequest.Decision decision = request.decision();
            return new Request(
                    request.id(),
                    request.group(),
                    request.by(),
                    request.toCentre() ? "centre" : "owner",
                    request.user(),
                    request.amount(),
                    Text.word(request.unit()),
                    request.reason(),
                    request.at(),
                    decision == null ? "open" : decision.accepted() ? "accepted" : "declined",
                    decision == null ? null : decision.by(),
                    decision == null ? null : decision.reason());
        }
    }

    public record Requests(List<Request> requests) {}

    /** A change, and what has become of it.
     *
     * @param state waiting, done or refused */
    public record Change(
            String id,
            Instant at,
            String what,
            String state,
            @Nullable String refusal) {
        public static Change of(Submission.Progress progress) {
            return new Change(
                    progress.submission().id(),
                    progress.submission().at(),
                    progress.submission().action().describe(),
                    Text.word(progress.state()),
                    progress.refusal().isEmpty() ? null : progress.refusal());
        }
    }

    public record Changes(List<Change> changes) {}

    /** An API token.
     *
     * @param token its secret, which is given only when it is made */
    public record Token(
            String id,
            String label,
            Instant issued,
            Instant expires,
            @Nullable String token) {
        public static Token of(Credential credential, @Nullable String secret) {
            return new Token(credential.id(), credential.label(), credential.issued(), credential.expires(), secret);
        }
    }

    public record Tokens(List<Token> tokens) {}

    public record Centre(
            Instant asOf,
            List<GroupLine> attention,
            List<IdleMoney> unused,
            List<ClusterLine> clusters,
            List<String> problems) {
        public static Centre of(CentreOverview centre) {
            return new Centre(
                    centre.status().at(),
                    centre.needingAttention().stream().map(GroupLine::of).toList(),
                    centre.unused().stream()
                            .map(each -> new IdleMoney(
                                    each.group(), each.fund(), each.lastDay(), each.left(), each.unused()))
                            .toList(),
                    centre.clusters().stream()
                            .map(each -> new ClusterLine(each.name(), each.reached(), each.state()))
                            .toList(),
                    centre.status().problems().stream()
                            .map(problem -> problem.title() + ": " + problem.message())
                            .toList());
        }
    }

    public record IdleMoney(GroupName group, String fund, LocalDate lastDay, Money left, Money unused) {}

    public record ClusterLine(String name, boolean reached, String state) {}
}
