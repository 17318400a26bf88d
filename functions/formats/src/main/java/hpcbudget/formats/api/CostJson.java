package hpcbudget.formats.api;

import hpcbudget.core.app.service.JobCostService;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.bill.Cost;
import hpcbudget.core.metering.history.JobCosts;
import hpcbudget.core.metering.meter.Waste;
import hpcbudget.core.report.finance.WasteReport;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of {@code cost} and {@code waste}. */
public interface CostJson {
    /** It has no dollars if there is no meter, bill or price to go by. */
    record JobCost(String id, @Nullable Money usd, boolean settled, String basis, List<MachineCost> machines) {
        public static JobCost of(String id, List<JobCostService.Attempt> attempts) {
            Cost cost = Cost.sum(attempts.stream()
                    .flatMap(attempt -> attempt.parts().stream())
                    .map(JobCosts.Part::cost));
            return new JobCost(
                    id,
                    cost.known().orElse(null),
                    cost.basis().settled()
                            && attempts.stream()
                                    .allMatch(attempt -> attempt.job().finished()),
                    cost.basis().label(),
                    attempts.stream()
                            .flatMap(attempt -> attempt.parts().stream().map(part -> MachineCost.of(attempt, part)))
                            .toList());
        }
    }

    /** One attempt on one machine on one day. For unmetered time, there is no instance and no metered cost. */
    record MachineCost(
            String job,
            String group,
            String user,
            LocalDate day,
            String instance,
            String node,
            String queue,
            String instanceType,
            @Nullable Money metered,
            @Nullable Money usd,
            String basis) {
        static MachineCost of(JobCostService.Attempt attempt, JobCosts.Part part) {
            return new MachineCost(
                    attempt.job().id(),
                    attempt.group(),
                    attempt.job().user(),
                    part.day(),
                    part.instance(),
                    part.node(),
                    part.pool().queue(),
                    part.pool().instanceType(),
                    part.instance().isEmpty() ? null : part.metered(),
                    part.cost().known().orElse(null),
                    part.cost().basis().label());
        }
    }

    record Wasted(
            LocalDate from,
            LocalDate to,
            Money metered,
            Money wasted,
            List<WasteRow> rows,
            @Nullable Advice advice) {
        public static Wasted of(DateRange days, WasteReport report) {
            return new Wasted(
                    days.first(),
                    days.last(),
                    report.total().total(),
                    report.total().wasted(),
                    report.lines().stream().map(WasteRow::of).toList(),
                    report.advice().map(Advice::of).orElse(null));
        }
    }

    record WasteRow(
            String name, String queue, Money metered, Money boot, Money idle, Money unused, Money empty, Money wasted) {
        static WasteRow of(WasteReport.Line line) {
            Waste waste = line.waste();
            return new WasteRow(
                    line.name(),
                    line.queue(),
                    waste.total(),
                    waste.boot(),
                    waste.idle(),
                    waste.unused(),
                    waste.empty(),
                    waste.wasted());
        }
    }

    record Advice(String change, String queue, Money saves, String sentence) {
        static Advice of(WasteReport.Advice advice) {
            return new Advice(Text.word(advice.change()), advice.queue(), advice.saves(), advice.sentence());
        }
    }
}
