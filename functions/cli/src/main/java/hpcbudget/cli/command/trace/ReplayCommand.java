package hpcbudget.cli.command.trace;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.cli.replay.Comparison;
import hpcbudget.cli.replay.Outcome;
import hpcbudget.cli.replay.ReplayPolicy;
import hpcbudget.cli.replay.Scenario;
import hpcbudget.cli.replay.Trace;
import hpcbudget.cli.terminal.CommandFiles;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.Settings;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.finance.SpendReport;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.page.SpendReportPage;
import hpcbudget.slurm.sacct.Column;
import hpcbudget.slurm.sacct.Sacct;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "replay",
        description = "Try policies on a history of jobs. It needs no configuration, and changes nothing.",
        footer = "%nExample: hpcbudget replay jobs.txt.gz --budget-share 0.7 --html replay.html")
public final class ReplayCommand implements Runnable {
    private static final int MAX_MACHINE_CORES = 100_000;

    @Parameters(paramLabel = "TRACE", description = "SWF or an sacct dump, gzipped or not; - is standard input.")
    private Path file = Path.of("-");

    @Option(
            names = "--policy",
            split = ",",
            description = "Of none, core-limit, hard-cap, paced and, with --machine-cores, reserved. Default: all.")
    private List<ReplayPolicy> policies = List.of();

    @Option(
            names = "--machine-cores",
            paramLabel = "N",
            description =
                    "Run the jobs on machines of this size, billed whole from boot to shutdown. Default: bill by the core.")
    private @Nullable Integer machineCores;

    @Option(
            names = "--budget-share",
            paramLabel = "F",
            description = "Give each group this share of what all its jobs cost. Default: the budget sheet's budgets.")
    private @Nullable BigDecimal share;

    @Option(
            names = "--price-factor",
            paramLabel = "F",
            description = "What a core really costs, as a multiple of the price that policies are told. Default: 1.")
    private BigDecimal priceFactor = BigDecimal.ONE;

    @Option(names = "--no-weights", description = "Suppose that Slurm has no billing weights to match the rates.")
    private boolean noWeights;

    @Mixin
    private CeilingOptions ceiling = new CeilingOptions();

    @Option(names = "--html", paramLabel = "FILE", description = "Also write a report.")
    private @Nullable Path html;

    @Mixin
    private DumpOptions dump = new DumpOptions();

    private final GlobalOptions global;

    public ReplayCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        checkOptions();
        Configuration configuration = global.configuration();
        if (ceiling.wanted()) {
            if (html != null) {
                throw new BadInputException("--html: the report compares budget policies; for a ceiling, use --json");
            }
            ceiling.replay(trace(configuration), configuration.settings(), global);
        } else {
            comparePolicies(configuration);
        }
    }

    private void checkOptions() {
        if (Stream.concat(Stream.ofNullable(share), Stream.of(priceFactor))
                .anyMatch(factor -> factor.compareTo(BigDecimal.valueOf(1000)) > 0)) {
            throw new BadInputException("--budget-share and --price-factor go up to 1000; write seven tenths as 0.7");
        }
        if (machineCores != null && (machineCores < 1 || machineCores > MAX_MACHINE_CORES)) {
            throw new BadInputException("--machine-cores: a machine has from 1 to "
                    + Text.count(MAX_MACHINE_CORES, "core") + "; give the size that most jobs run on");
        }
        if (machineCores == null && policies.contains(ReplayPolicy.RESERVED)) {
            throw new BadInputException(
                    "--policy reserved: a reserve is for machines that are billed whole; give their size with --machine-cores");
        }
        if (machineCores != null && ceiling.wanted()) {
            throw new BadInputException(
                    "--machine-cores is for budget policies; a ceiling's machines have the size of resize.workersPerMachine");
        }
    }

    private void comparePolicies(Configuration configuration) {
        Settings settings = configuration.settings();
        Scenario scenario = Scenario.of(
                trace(configuration),
                settings,
                global.today(),
                Optional.ofNullable(share),
                priceFactor,
                machineCores == null ? OptionalInt.empty() : OptionalInt.of(machineCores));
        Comparison comparison = Comparison.of(scenario, settings, chosenPolicies(), !noWeights, global.console());
        List<Outcome> outcomes = comparison.outcomes();
        String basis = comparison.basis(
                share == null
                        ? "the budget sheet's budgets"
                        : "budgets at " + share.movePointRight(2).toPlainString() + "% of demand");
        if (html != null) {
            global.files().write(html, SpendReportPage.html(report(basis, scenario.weeks(), outcomes)));
        }
        global.printer().print(comparison.figures(), () -> basis + "\n\n" + comparison.table());
        if (outcomes.stream().anyMatch(Outcome::unprotected)) {
            global.printer()
                    .note(
                            "warning: without billing weights that match the rates, paced groups are not protected against a move to dearer nodes.");
        }
    }

    private SpendReport report(String basis, int weeks, List<Outcome> outcomes) {
        return new SpendReport(
                "Replay of " + CommandFiles.nameOf(requireNonNullElse(file.getFileName(), file)),
                basis
                        + " Waits are those of the jobs that started. A replay cannot know how users would adapt to limits.",
                IntStream.rangeClosed(1, weeks).mapToObj(week -> "Week " + week).toList(),
                outcomes.stream().map(Outcome::run).toList());
    }

    private Stream<ReplayPolicy> chosenPolicies() {
        return policies.isEmpty()
                ? Stream.of(
                                ReplayPolicy.NONE,
                                ReplayPolicy.CORE_LIMIT,
                                ReplayPolicy.HARD_CAP,
                                ReplayPolicy.PACED,
                                ReplayPolicy.RESERVED)
                        .filter(policy -> machineCores != null || policy != ReplayPolicy.RESERVED)
                : policies.stream().distinct();
    }

    private Trace trace(Configuration configuration) {
        Settings settings = configuration.settings();
        Sacct sacct = dump.reader(file, configuration, Set.of(Column.SUBMIT));
        return global.files()
                .reading(
                        file,
                        text -> Trace.read(text, sacct, settings.pricing(), global.today(), global.printer()::report));
    }
}
