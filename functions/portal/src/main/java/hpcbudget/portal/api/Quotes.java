package hpcbudget.portal.api;

import hpcbudget.core.app.portal.JobPriceService;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.formats.api.PortalJson;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Parameter;
import java.math.BigDecimal;
import java.util.List;

/** Prices a job that is yet to be submitted. */
public final class Quotes {
    public static final List<Parameter> JOB = List.of(
            Parameter.count("cpus", "CPUs"),
            Parameter.amount("hours", "Time limit in hours"),
            Parameter.text("partition", "Queue").optional(),
            Parameter.count("gpus", "GPUs").optional(),
            Parameter.count("memoryGb", "Memory in GB").optional());

    private static final BigDecimal MOST_HOURS = BigDecimal.valueOf(366 * 24);

    private Quotes() {}

    public static PortalJson.JobPrice of(Call call) {
        Group group = call.groupPage().status().group();
        long cpus = call.count("cpus", 1);
        BigDecimal hours = call.amount("hours");
        if (cpus == 0 || hours.signum() == 0 || hours.compareTo(MOST_HOURS) > 0) {
            throw new BadInputException("a job needs at least one CPU, and a time limit above 0 and within a year");
        }
        JobPriceService.Price price = call.visit()
                .ask(JobPriceService::new)
                .of(
                        group,
                        call.visit().roles().userIn(group.name()).orElse(""),
                        call.text("partition"),
                        new Resources(cpus, call.count("memoryGb", 0) * 1024, call.count("gpus", 0), 0, 0),
                        hours.multiply(BigDecimal.valueOf(3600)).longValue());
        return new PortalJson.JobPrice(price.asOf(), price.units(), price.cost().orElse(null), price.obstacles());
    }
}
