package hpcbudget.cli.command.setup;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hpcbudget.cli.command.trace.DumpOptions;
import hpcbudget.cli.replay.Comparison;
import hpcbudget.cli.replay.ReplayPolicy;
import hpcbudget.cli.replay.Scenario;
import hpcbudget.cli.replay.Trace;
import hpcbudget.cli.starter.DraftSite;
import hpcbudget.cli.starter.Starters;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.Settings;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.formats.api.SetupJson;
import hpcbudget.formats.config.AdapterConfig;
import hpcbudget.formats.config.Configuration;
import hpcbudget.slurm.sacct.Column;
import hpcbudget.slurm.sacct.Lines;
import hpcbudget.slurm.sacct.Sacct;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "init",
        description =
                "Write a commented configuration and budget sheet to start from. With no option, they are for a stack.",
        footer = "%nExample: hpcbudget init --from jobs.txt")
public final class InitCommand implements Runnable {
    @Option(names = "--files", description = "Write a small site that runs at once, with no AWS.")
    private boolean withoutAws;

    @Option(
            names = "--from",
            paramLabel = "DUMP",
            description = "Draft groups, members and budgets from an sacct dump, and replay it with them.")
    private @Nullable Path history;

    @Option(
            names = "--usd-per-core-hour",
            paramLabel = "USD",
            description = "With --from, what a core costs. Default: 0.141.")
    private Money coreHour = Money.of("0.141");

    @Mixin
    private DumpOptions dump = new DumpOptions();

    private final GlobalOptions global;

    public InitCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        if (withoutAws && history != null) {
            throw new BadInputException("--files and --from each write a site of their own; give one of them");
        }
        if (Files.exists(yaml())) {
            throw new BadInputException(
                    yaml() + ": it exists already; move it away, or name another file with --config");
        }
        if (history != null) {
            draft(history);
        } else if (withoutAws) {
            start(
                    Starters.withoutAws(global.today()),
                    "The groups and their bill are invented. Try them, then put in your own: " + runCommand());
        } else {
            start(
                    Starters.forStack(),
                    "Edit them, then run: hpcbudget config push --stack NAME\nTo start with no AWS instead, use init --files, or init --from DUMP with your own sacct history.");
        }
    }

    private void start(Map<String, String> files, String next) {
        List<String> written = writeMissing(files);
        global.printer().print(new SetupJson.Init(written, null), () -> wrote(written) + next);
    }

    private void draft(Path file) {
        if (file.toString().equals("-")) {
            throw new BadInputException("--from: the configuration will name the dump, so save it to a file first");
        }
        if (!coreHour.exceeds(Money.ZERO) || coreHour.exceeds(Money.of("1000"))) {
            throw new BadInputException(
                    "--usd-per-core-hour: a price is above 0 and at most 1000; write 14 cents as 0.14");
        }
        LocalDate today = global.today();
        Configuration defaults = Configuration.defaults();
        JobPricer pricing = defaults.settings().pricing();
        Sacct sacct = dump.reader(file, defaults, Set.of(Column.SUBMIT));
        Collection<JobAttempt> jobs = global.files()
                .reading(
                        file,
                        text -> Trace.attempts(
                                new Lines(sacct.file(), text), sacct, pricing, today, global.printer()::report));
        Trace trace = Trace.of(sacct.file(), jobs, pricing, today);
        DraftSite site = new DraftSite(jobs, trace, coreHour);
        global.printer().report(site.warnings());
        String named = requireNonNull(yaml().getParent())
                .relativize(global.files().resolve(file).toAbsolutePath().normalize())
                .toString();
        Map<String, String> files = site.files(new AdapterConfig.Dump(named, sacct.zone(), sacct.columns()), today);
        files.keySet().stream()
                .map(this::pathOf)
                .filter(Files::exists)
                .findFirst()
                .ifPresent(taken -> {
                    throw new BadInputException(
                            taken + ": it exists already; move it away, or draft the site in an empty folder");
                });

        Settings settings = Configuration.of(files).settings();
        Comparison replay = Comparison.of(
                Scenario.of(trace, settings, today, Optional.empty(), BigDecimal.ONE, OptionalInt.empty()),
                settings,
                Stream.of(ReplayPolicy.NONE, ReplayPolicy.CORE_LIMIT, ReplayPolicy.PACED),
                true,
                global.console());
        List<String> written = writeMissing(files);
        global.printer()
                .print(
                        new SetupJson.Init(written, replay.figures()),
                        () -> wrote(written) + "Check the budgets and add their owners, then run: "
                                + runCommand() + "\n\nThis is what would have happened to "
                                + replay.basis("these budgets")
                                + "\n\n" + replay.table());
    }

    private List<String> writeMissing(Map<String, String> files) {
        List<String> written = new ArrayList<>();
        files.forEach((name, text) -> {
            Path file = pathOf(name);
            if (!Files.exists(file)) {
                global.files().write(file, text);
                written.add(file.toString());
            }
        });
        return written;
    }

    private String runCommand() {
        return "hpcbudget run"
                + (yaml().equals(global.files()
                                .resolve(Path.of(Configuration.FILE_NAME))
                                .toAbsolutePath()
                                .normalize())
                        ? ""
                        : " --config " + Text.shellWord(yaml().toString()));
    }

    private Path pathOf(String name) {
        return name.equals(Configuration.FILE_NAME) ? yaml() : yaml().resolveSibling(name);
    }

    private Path yaml() {
        return global.configFile().toAbsolutePath().normalize();
    }

    private static String wrote(List<String> files) {
        return files.stream().map(file -> "Wrote " + file + ".\n").collect(joining());
    }
}
