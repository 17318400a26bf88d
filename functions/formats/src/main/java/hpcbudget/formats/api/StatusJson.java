package hpcbudget.formats.api;

import hpcbudget.core.cluster.reconcile.Change;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.bill.UnallocatedCost;
import hpcbudget.core.policy.Admission;
import hpcbudget.core.policy.ReserveStatus;
import hpcbudget.core.policy.allocation.Allocation;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.freeze.Freeze;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.policy.funds.MembersStatus;
import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.status.BudgetPosition;
import hpcbudget.core.report.status.ClusterParts;
import hpcbudget.core.report.status.ClusterStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import hpcbudget.core.report.view.CoreLimitView;
import hpcbudget.core.report.view.Headroom;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code run} and {@code status}. Its field names are promised to callers, so it is kept apart from what is stored. */
public record StatusJson(
        Instant at,
        LocalDate week,
        boolean dryRun,
        boolean failed,
        List<GroupReport> groups,
        Money unattributed,
        Money overhead,
        Money idle,
        List<UnallocatedReport> unattributedByCause,
        @Nullable SizeReport resize,
        int slurmChanges,
        List<ChangeReport> changes,
        int mailsSent,
        List<String> warnings,
        List<ProblemReport> problems,
        @Nullable List<ClusterReport> clusters) {

    public record GroupReport(
            GroupName name,
            AccountName account,
            String mode,
            String state,
            String caveat,
            @Nullable Boolean budgetProtected,
            List<GapReport> gaps,
            boolean current,
            @Nullable Money budget,
            @Nullable Money cost,
            @Nullable Money corePrice,
            @Nullable Cores defaultCoreLimit,
            @Nullable Cores coreLimit,
            boolean frozen,
            @Nullable Money available,
            @Nullable Money unfunded,
            @Nullable List<FundJson.Fund> funds,
            @Nullable List<FundJson.User> users,
            @Nullable PaceReport paced,
            @Nullable AdmitsReport admits,
            @Nullable AllocationReport allocation,
            @Nullable List<PartReport> clusters,
            List<LimitReport> limits,
            List<String> arithmetic,
            @Nullable SummaryReport summary) {}

    /** The same words and figures as in mail and the portal. */
    public record SummaryReport(
            String standing,
            String headline,
            String advice,
            List<String> details,
            @Nullable PositionReport position) {
        public static SummaryReport of(GroupSummary summary) {
            return new SummaryReport(
                    Text.word(summary.standing()),
                    summary.headline(),
                    summary.advice(),
                    summary.details(),
                    summary.position() == null ? null : PositionReport.of(summary.position()));
        }
    }

    /** The budget of the present period, whatever policy keeps it. */
    public record PositionReport(
            String unit,
            LocalDate from,
            LocalDate until,
            BigDecimal budget,
            BigDecimal spent,
            BigDecimal left,
            @Nullable LocalDate waitsFrom) {
        static PositionReport of(BudgetPosition position) {
            return new PositionReport(
                    position.inDollars() ? "usd" : position.unit(),
                    position.period().first(),
                    position.period().last(),
                    amount(position.budget()),
                    amount(position.spent()),
                    amount(position.left()),
                    position.waitsFrom());
        }

        private static BigDecimal amount(long micros) {
            return BigDecimal.valueOf(micros, 6).stripTrailingZeros();
        }
    }

    public record GapReport(String kind, String cause, String worstCase) {}

    public record PaceReport(
            Money allowance,
            Money spent,
            @Nullable Money reserved,
            Money available,
            Money periodBudget,
            LocalDate periodEnd,
            Money weeklyPace,
            @Nullable LocalDate runsOut,
            Money unitPrice,
            boolean priceLearned) {
        static PaceReport of(PacedStatus pace, Optional<ReserveStatus> reserve) {
            return new PaceReport(
                    pace.allowance(),
                    pace.spent(),
                    reserve.map(ReserveStatus::reserved).orElse(null),
                    pace.available(),
                    pace.total(),
                    pace.period().last(),
                    pace.weeklyPace(),
                    pace.runsOut().orElse(null),
                    pace.price().amount(),
                    pace.price().learned());
        }
    }

    public record AdmitsReport(
            @Nullable Long cpuMinutes,
            @Nullable Long billingMinutes,
            @Nullable Long nodeMinutes,
            @Nullable Long nodes,
            @Nullable Long maxWallMinutes) {}

    public record AllocationReport(
            ServiceUnits limit,
            ServiceUnits usage,
            ServiceUnits balance,
            ServiceUnits maxBalance,
            Cores cores,
            int burst,
            LocalDate start,
            LocalDate end,
            long storageGb) {
        static AllocationReport of(AllocationStatus balance) {
            Allocation terms = balance.terms();
            return new AllocationReport(
                    balance.limit(),
                    balance.usage(),
                    balance.balance(),
                    balance.maxBalance(),
                    terms.cores(),
                    terms.burst(),
                    terms.start(),
                    terms.end(),
                    balance.storageGb());
        }
    }

    public record SizeReport(
            long maxWorkers,
            long workersRequested,
            long maxMachines,
            long machines,
            long idleMachines,
            @Nullable Money usdPerHour,
            @Nullable Money usdPerHourAtCeiling,
            SortedMap<String, Long> lowered,
            boolean closed) {}

    public record ClusterReport(
            String name,
            String state,
            @Nullable Instant answeredAt,
            @Nullable SizeReport resize,
            List<ChangeReport> changes) {
        static ClusterReport of(ClusterStatus cluster) {
            return new ClusterReport(
                    cluster.name(),
                    Text.word(cluster.state()),
                    cluster.answeredAt(),
                    Optional.ofNullable(cluster.resize())
                            .map(ApiMapper.INSTANCE::json)
                            .orElse(null),
                    cluster.changes().stream().map(StatusJson::change).toList());
        }
    }

    public record PartReport(String name, @Nullable BigDecimal share, String unit, ServiceUnits usedThisMonth) {
        static List<PartReport> of(ClusterParts parts) {
            return parts.parts().stream()
                    .map(part -> new PartReport(
                            part.cluster(),
                            Optional.ofNullable(part.share())
                                    .map(micros -> new ServiceUnits(micros).amount())
                                    .orElse(null),
                            Text.word(parts.unit()),
                            part.used()))
                    .toList();
        }
    }

    public record LimitReport(String object, String field, String value, String boundBy, String state) {}

    public record UnallocatedReport(String cause, String name, Money cost) {}

    public record ChangeReport(String object, String field, String from, String to, String cause, String outcome) {}

    public record ProblemReport(String severity, String title, String message, String fix) {
        public static ProblemReport of(Problem problem) {
            return new ProblemReport(
                    problem.failure() ? "failure" : "warning", problem.title(), problem.message(), problem.fix());
        }
    }

    public static StatusJson of(CycleStatus status) {
        return new StatusJson(
                status.at(),
                status.week(),
                status.dryRun(),
                status.failed(),
                status.groups().stream().map(StatusJson::group).toList(),
                status.unattributed(),
                status.unallocated(cause -> cause.kind() == UnallocatedCost.Kind.OVERHEAD),
                status.unallocated(cause -> cause.kind() == UnallocatedCost.Kind.IDLE),
                status.unallocated().stream()
                        .filter(amount -> amount.cause().unattributed())
                        .map(amount -> new UnallocatedReport(
                                Text.word(amount.cause().kind()), amount.cause().label(), amount.cost()))
                        .toList(),
                Optional.ofNullable(status.resize())
                        .map(ApiMapper.INSTANCE::json)
                        .orElse(null),
                status.changes(Change.Outcome.MADE).size(),
                status.changes().stream().map(StatusJson::change).toList(),
                status.mailsSent(),
                status.problems().stream().map(Problem::message).toList(),
                status.problems().stream().map(ProblemReport::of).toList(),
                status.clusters().isEmpty()
                        ? null
                        : status.clusters().stream().map(ClusterReport::of).toList());
    }

    public static GroupReport group(GroupStatus status) {
        Group group = status.group();
        Optional<CoreLimit> limit = status.under(CoreLimit.class);
        Optional<ReserveStatus> reserve = status.under(ReserveStatus.class);
        Optional<FundsStatus> funds = status.under(FundsStatus.class);
        return new GroupReport(
                group.name(),
                group.account(),
                Text.word(group.mode()),
                Text.word(status.state()),
                status.caveat(),
                status.protection().checked() ? status.isProtected() : null,
                status.gaps().stream()
                        .map(gap -> new GapReport(Text.word(gap.kind()), gap.cause(), gap.worstCase()))
                        .toList(),
                status.current(),
                limit.map(CoreLimit::budget).orElse(null),
                limit.map(CoreLimit::cost).orElse(null),
                limit.map(CoreLimit::corePrice).orElse(null),
                limit.map(CoreLimit::defaultLimit).orElse(null),
                CoreLimitView.coresAllowed(status).orElse(null),
                status.under(Freeze.class).isPresent(),
                Headroom.dollars(status).orElse(null),
                funds.map(FundsStatus::unfunded).orElse(null),
                funds.map(FundJson.Fund::of).orElse(null),
                status.under(MembersStatus.class).map(FundJson.User::of).orElse(null),
                status.under(PacedStatus.class)
                        .map(pace -> PaceReport.of(pace, reserve))
                        .orElse(null),
                reserve.map(ReserveStatus::admits)
                        .map(admits -> status.stopped() ? admits.and(Admission.NOTHING) : admits)
                        .map(ApiMapper.INSTANCE::json)
                        .orElse(null),
                status.under(AllocationStatus.class).map(AllocationReport::of).orElse(null),
                status.under(ClusterParts.class).map(PartReport::of).orElse(null),
                status.limits().stream().map(StatusJson::limit).toList(),
                status.arithmetic(),
                status.summary().map(SummaryReport::of).orElse(null));
    }

    private static LimitReport limit(LimitStatus limit) {
        Proposal proposal = limit.proposal();
        return new LimitReport(
                proposal.target().object(),
                Text.word(proposal.target().field()),
                proposal.value().text(),
                proposal.source().toString().replace(' ', '-'),
                Text.word(limit.state()));
    }

    private static ChangeReport change(Change change) {
        return new ChangeReport(
                change.target().object(),
                Text.word(change.target().field()),
                change.from().text(),
                change.to().text(),
                Text.word(change.cause()),
                Text.word(change.outcome()));
    }
}
