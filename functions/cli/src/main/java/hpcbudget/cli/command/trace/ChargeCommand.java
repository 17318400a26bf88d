package hpcbudget.cli.command.trace;

import hpcbudget.cli.terminal.CommandFiles;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.Settings;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.rate.AccountTotals;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.formats.api.JobsJson;
import hpcbudget.formats.config.Configuration;
import hpcbudget.slurm.sacct.Sacct;
import java.io.Reader;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "charge",
        description = "Price the jobs in an sacct dump. It needs no configuration, and records nothing.",
        footer =
                "%nExample: sacct -aXDP -S 2025-03-01 -o JobID,Account,Partition,Submit,Start,End,Elapsed,AllocTRES | hpcbudget charge -")
public final class ChargeCommand implements Runnable {

    @Parameters(paramLabel = "FILE", description = "The dump, gzipped or not; - is standard input.")
    private Path file = Path.of("-");

    @Option(names = "--jobs", description = "List each job with its arithmetic.")
    private boolean listJobs;

    @Mixin
    private DumpOptions dump = new DumpOptions();

    private final GlobalOptions global;

    public ChargeCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        Configuration configuration = global.configuration();
        JobsJson.Charge report = global.files().reading(file, in -> charge(in, configuration));
        global.printer().print(report, () -> text(report));
    }

    private JobsJson.Charge charge(Reader in, Configuration configuration) {
        Settings settings = configuration.settings();
        LocalDate today = global.today();
        JobPricer pricing = settings.pricing();
        AccountTotals tally = new AccountTotals(job -> pricing.total(job, today));
        Map<Integer, JobsJson.JobCharge> listed = new LinkedHashMap<>();
        Map<String, Long> unpriced = new LinkedHashMap<>();
        RowRelay rows = new RowRelay((row, line) -> tally.add(row).ifPresent(counted -> {
            JobAttempt job = counted.job();
            UsageAmounts use = counted.use();
            if (!use.priced()) {
                unpriced.putIfAbsent(Text.quote(job.partition()), line);
            }
            if (listJobs) {
                listed.put(
                        counted.number(),
                        new JobsJson.JobCharge(
                                job.id(),
                                job.account(),
                                job.user(),
                                job.state(),
                                use.coreHours(),
                                use.units(),
                                pricing.arithmetic(job, today)));
            }
        }));
        Sacct.Outcome outcome = dump.reader(file, configuration, Set.of()).read(in, rows);
        rows.finish();
        global.printer().report(outcome.warnings());
        if (!unpriced.isEmpty()) {
            throw new BadInputException(
                    CommandFiles.nameOf(file),
                    Collections.min(unpriced.values()),
                    "no rate covers jobs in partition " + Text.list(unpriced.keySet())
                            + " on the days that they ran; add a node type under rates.nodeTypes");
        }
        GroupDirectory directory = settings.directory(today);
        SortedMap<String, AccountTotals.Total> totals = tally.byAccount();
        AccountTotals.Total all = totals.values().stream().reduce(AccountTotals.Total.NONE, AccountTotals.Total::plus);
        List<JobsJson.GroupCharge> groups = totals.entrySet().stream()
                .map(each -> new JobsJson.GroupCharge(
                        directory.nameOf(each.getKey()),
                        each.getValue().jobs(),
                        each.getValue().coreHours(),
                        each.getValue().units()))
                .toList();
        return new JobsJson.Charge(
                all.jobs(), all.coreHours(), all.units(), groups, listJobs ? List.copyOf(listed.values()) : null);
    }

    private static String text(JobsJson.Charge report) {
        TextTable jobs = new TextTable("Job", "Account", "State", "Service units", "Arithmetic");
        Stream.ofNullable(report.eachJob())
                .flatMap(List::stream)
                .forEach(job -> jobs.add(job.id(), job.account(), job.state(), job.serviceUnits(), job.arithmetic()));
        TextTable groups = new TextTable("Group", "Jobs", "Core-hours", "Service units");
        report.groups()
                .forEach(group -> groups.add(group.name(), group.jobs(), group.coreHours(), group.serviceUnits()));
        groups.add("Total", report.jobs(), report.coreHours(), report.serviceUnits());
        return (jobs.isEmpty() ? "" : jobs + "\n") + groups;
    }
}
