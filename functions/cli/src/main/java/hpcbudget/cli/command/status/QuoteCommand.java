package hpcbudget.cli.command.status;

import static java.util.stream.Collectors.joining;

import hpcbudget.cli.site.SiteSession;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.service.ExplainService;
import hpcbudget.core.app.service.JobCostService;
import hpcbudget.core.cluster.PartitionDefaults;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.JobQuote;
import hpcbudget.formats.api.JobsJson;
import hpcbudget.formats.input.Spelling;
import hpcbudget.slurm.sbatch.JobRequest;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "quote",
        description =
                "Price a job before it runs, from options or from an sbatch script. Amounts in options are the job's totals.",
        footer = "%nExample: hpcbudget quote --partition gpu --cpus 4 --mem 16G --gpus 1 --time 10:00:00 --account geo")
public final class QuoteCommand implements Runnable {

    @Parameters(arity = "0..1", paramLabel = "SCRIPT", description = "An sbatch script. Options override it.")
    private @Nullable Path script;

    @Option(names = "--partition", description = "Where it would run.")
    private @Nullable String partition;

    @Option(names = "--qos", description = "Its QOS. Default: normal.")
    private @Nullable String qos;

    @Option(names = "--cpus", description = "Its CPUs.")
    private @Nullable String cpus;

    @Option(names = "--mem", paramLabel = "SIZE", description = "Its memory, such as 16G.")
    private @Nullable String memory;

    @Option(names = "--gpus", description = "Its GPUs.")
    private @Nullable String gpus;

    @Option(names = "--nodes", description = "Its nodes. Default: as few as hold its CPUs.")
    private @Nullable String nodes;

    @Option(names = "--time", paramLabel = "D-HH:MM:SS", description = "How long it would run.")
    private @Nullable String time;

    @Option(names = "--account", description = "Whose price and limits apply.")
    private @Nullable String account;

    @Option(names = "--user", description = "Whose own cap applies, within the account.")
    private String user = "";

    private final GlobalOptions global;

    public QuoteCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        try (SiteSession site = global.session()) {
            JobsJson.Quote quote = quote(request(), site);
            global.printer().print(quote, () -> text(quote));
        }
    }

    private JobsJson.Quote quote(JobRequest request, SiteSession site) {
        request.takeDefaults(partitions(site));
        Settings settings = global.configuration(site).settings();
        JobPricer pricing = settings.pricing();
        LocalDate today = global.today();
        JobAttempt job = planned(request, pricing, today);
        UsageAmounts use = pricing.total(job, today);
        JobQuote question = new JobQuote(
                user, request.text("qos").orElse(""), job.partition(), job.resources(), job.elapsed(), use);
        Supplier<Optional<ExplainService.Quote>> forGroup = () -> request.text("account")
                .map(name -> site.ask(ExplainService::new, service -> service.quote(name, question)));
        if (request.seconds().orElse(0L) == 0) {
            throw noTimeLimit(global.hasSite() ? forGroup.get() : Optional.empty());
        }
        if (!global.hasSite()) {
            withoutRates(job);
        }
        if (!use.priced()) {
            throw unknownPartition(job.partition(), settings);
        }
        JobsJson.Quote plain = new JobsJson.Quote(
                use.units(),
                atCorePrice(settings.corePrice().perWeek(), use),
                pricing.arithmetic(job, today),
                request.text("array").isPresent(),
                null,
                "Give --account to see whether it would start now.");
        JobsJson.Quote byUnits =
                forGroup.get().map(answer -> withGroup(plain, answer)).orElse(plain);
        return settings.meter()
                .flatMap(meter -> site.ask(JobCostService::new, service -> service.quote(job, today)))
                .map(byUnits::on)
                .orElse(byUnits);
    }

    private static JobAttempt planned(JobRequest request, JobPricer pricing, LocalDate today) {
        String where = request.text("partition").orElse("");
        Optional<NodeType> type = pricing.rates().find(today, where, "");
        long seconds = request.seconds().orElse(0L);
        return JobAttempt.planned(
                where,
                request.text("qos").orElse("normal"),
                request.resources(
                        type.map(NodeType::cpus).orElse((long) Integer.MAX_VALUE),
                        type.map(NodeType::memoryMb).orElse(0L),
                        type.map(NodeType::gpus).orElse(0L)),
                seconds);
    }

    private static BadInputException noTimeLimit(Optional<ExplainService.Quote> forGroup) {
        return new BadInputException("the job has no time limit; give --time D-HH:MM:SS"
                + forGroup.map(answer -> ". " + forecast(answer)).orElse(""));
    }

    private static BadInputException unknownPartition(String partition, Settings settings) {
        List<String> known = settings.rates().stream()
                .flatMap(each -> each.partitions().stream())
                .toList();
        return new BadInputException("no node type names the partition " + Text.quote(partition)
                + "; give --partition, and " + Spelling.hint(partition, known));
    }

    private static JobsJson.Quote withGroup(JobsJson.Quote plain, ExplainService.Quote quote) {
        return new JobsJson.Quote(
                plain.serviceUnits(),
                quote.cost().orElse(null),
                plain.arithmetic(),
                plain.forEachTask(),
                quote.obstacles().isEmpty(),
                forecast(quote));
    }

    private static String text(JobsJson.Quote quote) {
        return quote.serviceUnits() + " service units"
                + (quote.usd() == null ? "" : ", about " + quote.usd() + " (estimated)")
                + (quote.forEachTask() ? ", for each task of the array" : "") + "\n" + quote.arithmetic() + "\n"
                + quote.note();
    }

    private static String forecast(ExplainService.Quote quote) {
        String free = quote.group().enforced()
                ? "none of the group's limits would hold it back."
                : "the group is only observed, so its limits hold nothing back.";
        return "As of " + quote.asOf().truncatedTo(ChronoUnit.SECONDS) + ", "
                + (quote.obstacles().isEmpty()
                        ? free
                        : quote.obstacles().stream()
                                .map(Explanation::limit)
                                .collect(joining("; ", "it would wait: ", ".")));
    }

    private static @Nullable Money atCorePrice(@Nullable Money perWeek, UsageAmounts use) {
        return perWeek == null ? null : perWeek.scaled(use.units(), ServiceUnits.CORE_WEEK);
    }

    /** A price needs only the configuration, so a store that this user cannot open does not stop it. */
    private List<PartitionDefaults> partitions(SiteSession site) {
        try {
            return global.hasSite() ? site.ask(ExplainService::new, ExplainService::partitions) : List.of();
        } catch (UnavailableException | BadInputException e) {
            global.printer()
                    .note("warning: the store cannot be read from here, so the partition's defaults are left out.");
            return List.of();
        }
    }

    private void withoutRates(JobAttempt job) {
        String remedy = "run myquote on a login node, or give --config FILE or --stack NAME";
        if (job.resources().gpus() > 0) {
            throw new BadInputException("GPUs cannot be priced without the site's rates; " + remedy);
        }
        global.printer()
                .note(
                        "warning: there is no configuration here, so a unit is taken to be a CPU-hour. For the site's rates, "
                                + remedy + ".");
    }

    private JobRequest request() {
        JobRequest request = new JobRequest();
        if (script != null) {
            request.readScript(script.toString(), global.files().read(script).text());
        }
        request.set("partition", partition, "--partition");
        request.set("qos", qos, "--qos");
        request.set("total-cpus", cpus, "--cpus");
        request.set("total-mem", memory, "--mem");
        request.set("gpus", gpus, "--gpus");
        request.set("nodes", nodes, "--nodes");
        request.set("time", time, "--time");
        request.set("account", account, "--account");
        return request;
    }
}
