package hpcbudget.formats.api;

import hpcbudget.core.app.service.JobCostService;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.bill.Cost;
import hpcbudget.core.metering.history.JobCosts;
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
                    CostJson.basis(cost),
                    attempts.stream()
                            .flatMap(attempt -> attempt.parts().stream().map(part -> MachineCost.of(attempt, part)))
                            .toList());
        }
    }

    /** One attempt on one machine on one day. Where the meter has a gap, there is no instance and no metered cost. */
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
                    CostJson.basis(part.cost()));
        }
    }

    /** These words are also those of the CSV files, and never change. */
    static String basis(Cost cost) {
        return switch (cost.basis()) {
            case SETTLED -> "settled";
            case SETTLED_BY_UNITS -> "settled by units";
            case METERED -> "metered";
            case ESTIMATED -> "estimated";
            case UNKNOWN -> "unknown";
        };
    }
}
