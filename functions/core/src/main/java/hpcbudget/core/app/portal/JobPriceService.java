package hpcbudget.core.app.portal;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.service.Actor;
import hpcbudget.core.app.service.ExplainService;
import hpcbudget.core.app.service.Site;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.ExactMath;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.report.status.JobQuote;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/** Quotes a job for someone who may see its group, with every limit that binds it, the department's too. */
public record JobPriceService(Site site, Actor actor) {
    public record Price(Instant asOf, ServiceUnits units, Optional<Money> cost, List<String> obstacles) {}

    /** The job takes as few nodes as hold its CPUs. */
    public Price of(Group group, String user, String partition, Resources asked, long seconds) {
        Settings settings = site.settings();
        LocalDate today = site.today();
        actor.find(settings.directory(today), group.name().toString());
        JobPricer pricing = settings.clusters().stream()
                .map(cluster -> settings.on(cluster.name()).pricing())
                .filter(each -> each.rates().find(today, partition, "").isPresent())
                .findFirst()
                .orElseGet(settings::pricing);
        long nodes = pricing.rates()
                .find(today, partition, "")
                .map(type -> ExactMath.ceilDiv(asked.cpus(), type.cpus()))
                .orElse(1L);
        Resources resources = new Resources(asked.cpus(), asked.memoryMb(), asked.gpus(), nodes, 0);
        UsageAmounts use = pricing.total(JobAttempt.planned(partition, "", resources, seconds), today);
        if (!use.priced()) {
            throw new BadInputException("partition: "
                    + (partition.isEmpty()
                            ? "queues have different prices here"
                            : Text.quote(partition) + " has no price")
                    + "; name a queue that sinfo lists");
        }
        ExplainService.Quote quote = new ExplainService(site, new Actor.Administrator(actor::name))
                .quote(group.account().name(), new JobQuote(user, "", partition, resources, seconds, use));
        Optional<GroupName> department = settings.parentOf(group.name(), today).filter(parent -> !actor.sees(parent));
        return new Price(
                quote.asOf(),
                use.units(),
                quote.cost(),
                quote.obstacles().stream()
                        .map(why -> GroupPageService.withoutName(
                                department,
                                "It would wait because " + why.limit() + "; it could start " + why.clears() + "."))
                        .toList());
    }
}
