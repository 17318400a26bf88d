package hpcbudget.cli.command.trace;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.Settings;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.rate.AccountTotals;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.formats.config.Configuration;
import hpcbudget.slurm.sacct.Sacct;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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
    record Report(
            long jobs,
            ServiceUnits coreHours,
            ServiceUnits serviceUnits,
            List<GroupReport> groups,
            @Nullable List<JobReport> eachJob) {}

    record GroupReport(String name, long jobs, ServiceUnits coreHours, ServiceUnits serviceUnits) {}

    record JobReport(
            String id,
            String account,
            String user,
            String state,
            ServiceUnits coreHours,
            ServiceUnits serviceUnits,
            String arithmetic) {}

    @Parameters(paramLabel = "FILE", description = "The dump, gzipped or not; - is standard input.")
    private Path file = Path.of("-");

    @Option(names = "--jobs", description = "List each job with its arithmetic.")
    private boolean listJobs;

    @Mixin
    private DumpOptions dump = new DumpOptions();

    private final GlobalOptions common;

    public ChargeCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public void run() {
        Configuration configuration = common.configuration();
        Report report = common.reading(file, in -> charge(in, configuration));
        common.print(report, () -> text(report));
    }

    private Report charge(InputStream in, Configuration configuration) {
        Settings settings = configuration.settings();
        LocalDate today = common.today();
        JobPricer pricing = settings.pricing();
        AccountTotals tally = new AccountTotals();
        Map<List<Object>, JobReport> listed = new LinkedHashMap<>();
        Map<String, Long> unpriced = new LinkedHashMap<>();
        dump.reader(file, configuration, Sacct.neededFor(settings.rates())).read(in, (job, line) -> {
            UsageAmounts use = pricing.total(job, today);
            if (!use.priced()) {
                unpriced.putIfAbsent(Text.quote(job.partition()), line);
            }
            if (tally.add(job, use) && listJobs) {
                listed.put(
                        List.of(job.cluster(), job.key()),
                        new JobReport(
                                job.id(),
                                job.account(),
                                job.user(),
                                job.state(),
                                use.coreHours(),
                                use.units(),
                                pricing.arithmetic(job, today)));
            }
        });
        if (!unpriced.isEmpty()) {
            throw new BadInputException(
                    GlobalOptions.nameOf(file),
                    Collections.min(unpriced.values()),
                    "no rate covers jobs in partition " + Text.list(unpriced.keySet())
                            + " on the days that they ran; add a node type under rates.nodeTypes");
        }
        GroupDirectory roster = settings.roster(today);
        SortedMap<String, AccountTotals.Total> totals = tally.byAccount();
        AccountTotals.Total all = totals.values().stream().reduce(AccountTotals.Total.NONE, AccountTotals.Total::plus);
        List<GroupReport> groups = totals.entrySet().stream()
                .map(each -> new GroupReport(
                        roster.nameOf(each.getKey()),
                        each.getValue().jobs(),
                        each.getValue().coreHours(),
                        each.getValue().units()))
                .toList();
        return new Report(
                all.jobs(), all.coreHours(), all.units(), groups, listJobs ? List.copyOf(listed.values()) : null);
    }

    private static String text(Report report) {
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
