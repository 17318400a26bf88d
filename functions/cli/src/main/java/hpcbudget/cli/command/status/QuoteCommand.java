package hpcbudget.cli.command.status;

import static java.util.stream.Collectors.joining;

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
        JobRequest request = request();
        request.takeDefaults(partitions());
        Settings settings = global.configuration().settings();
        JobPricer pricing = settings.pricing();
        LocalDate today = global.today();
        String where = request.text("partition").orElse("");
        Optional<NodeType> type = pricing.rates().find(today, where, "");
        long seconds = request.seconds().orElse(0L);
        JobAttempt job = JobAttempt.planned(
                where,
                request.text("qos").orElse("normal"),
                request.resources(
                        type.map(NodeType::cpus).orElse((long) Integer.MAX_VALUE),
                        type.map(NodeType::memoryMb).orElse(0L),
                        type.map(NodeType::gpus).orElse(0L)),
                seconds);
        UsageAmounts use = pricing.total(job, today);
        if (seconds == 0) {
            throw new BadInputException("the job has no time limit; give --time D-HH:MM:SS"
                    + request.text("account")
                            .filter(unused -> global.hasSite())
                            .map(name -> ". "
                                    + forecast(ask(name, request.text("qos").orElse(""), job, use)))
                            .orElse(""));
        }
        if (!global.hasSite()) {
            withoutRates(job);
        }
        if (!use.priced()) {
            throw new BadInputException(
                    "no node type names the partition " + Text.quote(where) + "; give --partition, and "
                            + Spelling.hint(
                                    where,
                                    settings.rates().stream()
                                            .flatMap(each -> each.partitions().stream())
                                            .toList()));
        }
        JobsJson.Quote plain = new JobsJson.Quote(
                use.units(),
                atCorePrice(settings.corePrice().perWeek(), use),
                pricing.arithmetic(job, today),
                request.text("array").isPresent(),
                null,
                "Give --account to see whether it would start now.");
        JobsJson.Quote byUnits = request.text("account")
                .map(name -> forGroup(name, request.text("qos").orElse(""), job, use, plain))
                .orElse(plain);
        JobsJson.Quote report = settings.meter()
                .flatMap(meter -> global.ask(JobCostService::new, service -> service.quote(job, today)))
                .map(byUnits::on)
                .orElse(byUnits);
        global.print(
                report,
                () -> report.serviceUnits() + " service units"
                        + (report.usd() == null ? "" : ", about " + report.usd() + " (estimated)")
                        + (report.forEachTask() ? ", for each task of the array" : "") + "\n" + report.arithmetic()
                        + "\n" + report.note());
    }

    private JobsJson.Quote forGroup(String name, String qos, JobAttempt job, UsageAmounts use, JobsJson.Quote plain) {
        ExplainService.Quote quote = ask(name, qos, job, use);
        return new JobsJson.Quote(
                use.units(),
                quote.cost().orElse(null),
                plain.arithmetic(),
                plain.forEachTask(),
                quote.obstacles().isEmpty(),
                forecast(quote));
    }

    private ExplainService.Quote ask(String account, String qos, JobAttempt job, UsageAmounts use) {
        return global.ask(
                ExplainService::new,
                service -> service.quote(
                        account, new JobQuote(user, qos, job.partition(), job.resources(), job.elapsed(), use)));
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
    private List<PartitionDefaults> partitions() {
        try {
            return global.hasSite() ? global.ask(ExplainService::new, ExplainService::partitions) : List.of();
        } catch (UnavailableException | BadInputException e) {
            global.note("warning: the store cannot be read from here, so the partition's defaults are left out.");
            return List.of();
        }
    }

    private void withoutRates(JobAttempt job) {
        String remedy = "run myquote on a login node, or give --config FILE or --stack NAME";
        if (job.resources().gpus() > 0) {
            throw new BadInputException("GPUs cannot be priced without the site's rates; " + remedy);
        }
        global.note(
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
