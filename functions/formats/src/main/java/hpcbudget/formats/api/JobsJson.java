package hpcbudget.formats.api;

import hpcbudget.core.app.service.UsageService;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.bill.Cost;
import hpcbudget.core.metering.meter.MachineQuote;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The JSON of the commands about jobs: {@code usage}, {@code charge}, {@code quote} and {@code explain}. */
public interface JobsJson {
    record Usage(
            LocalDate from,
            LocalDate to,
            ServiceUnits coreHours,
            ServiceUnits serviceUnits,
            @Nullable Money usd,
            String basis,
            List<UsageRow> rows,
            @Nullable List<UsageRow> clusters) {
        public static Usage of(DateRange days, List<UsageService.Line> lines, List<UsageService.Line> byCluster) {
            Cost cost = Cost.sum(lines.stream().map(UsageService.Line::cost));
            return new Usage(
                    days.first(),
                    days.last(),
                    lines.stream().map(UsageService.Line::coreHours).reduce(ServiceUnits.ZERO, ServiceUnits::plus),
                    lines.stream().map(UsageService.Line::serviceUnits).reduce(ServiceUnits.ZERO, ServiceUnits::plus),
                    cost.known().orElse(null),
                    cost.basis().label(),
                    lines.stream().map(UsageRow::of).toList(),
                    byCluster.isEmpty()
                            ? null
                            : byCluster.stream().map(UsageRow::of).toList());
        }
    }

    record UsageRow(
            String name,
            @Nullable String cluster,
            String group,
            String user,
            String started,
            long jobs,
            ServiceUnits coreHours,
            ServiceUnits serviceUnits,
            boolean priced,
            @Nullable Money usd,
            String basis) {
        static UsageRow of(UsageService.Line line) {
            return new UsageRow(
                    line.name(),
                    line.cluster().isEmpty() ? null : line.cluster(),
                    line.group(),
                    line.user(),
                    line.started().map(Instant::toString).orElse(""),
                    line.jobs(),
                    line.coreHours(),
                    line.serviceUnits(),
                    line.priced(),
                    line.cost().known().orElse(null),
                    line.cost().basis().label());
        }
    }

    record Charge(
            long jobs,
            ServiceUnits coreHours,
            ServiceUnits serviceUnits,
            List<GroupCharge> groups,
            @Nullable List<JobCharge> eachJob) {}

    record GroupCharge(String name, long jobs, ServiceUnits coreHours, ServiceUnits serviceUnits) {}

    record JobCharge(
            String id,
            String account,
            String user,
            String state,
            ServiceUnits coreHours,
            ServiceUnits serviceUnits,
            String arithmetic) {}

    /** Its dollars are always an estimate. With a meter, {@code usdAlone} is what its machines cost if no other job shares them. */
    record Quote(
            ServiceUnits serviceUnits,
            @Nullable Money usd,
            String arithmetic,
            boolean forEachTask,
            @Nullable Boolean fitsLimits,
            String note,
            @Nullable Money usdAlone) {
        public Quote(
                ServiceUnits serviceUnits,
                @Nullable Money usd,
                String arithmetic,
                boolean forEachTask,
                @Nullable Boolean fitsLimits,
                String note) {
            this(serviceUnits, usd, arithmetic, forEachTask, fitsLimits, note, null);
        }

        public Quote on(MachineQuote machines) {
            return new Quote(
                    serviceUnits,
                    machines.bound(Optional.ofNullable(usd)),
                    arithmetic,
                    forEachTask,
                    fitsLimits,
                    machines.sentence() + "\n" + note,
                    machines.alone());
        }
    }

    record Reasons(String name, List<Reason> limits, List<String> arithmetic, List<Long> waitingJobs) {}

    record Reason(String limit, String clears, String lifts) {}
}
