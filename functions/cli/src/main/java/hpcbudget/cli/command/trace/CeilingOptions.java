package hpcbudget.cli.command.trace;

import hpcbudget.cli.replay.ElasticCloud;
import hpcbudget.cli.replay.Trace;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.Settings;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Mode;
import hpcbudget.core.policy.resize.ResizeRules;
import hpcbudget.formats.api.ReplayJson;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The part of {@code replay} that tries a ceiling. */
final class CeilingOptions {
    private static final int STEPS_SHOWN = 200;

    @Option(
            names = "--resize",
            description = "In place of budgets, show how the cluster would grow and shrink under a ceiling.")
    private boolean resize;

    @Option(names = "--max-workers", paramLabel = "N", description = "The ceiling to try. Default: resize.maxWorkers.")
    private @Nullable Integer maxWorkers;

    @Option(
            names = "--workers-per-machine",
            paramLabel = "N",
            description = "The size of a machine. Default: resize.workersPerMachine.")
    private @Nullable Integer workersPerMachine;

    boolean wanted() {
        return resize || maxWorkers != null || workersPerMachine != null;
    }

    void replay(Trace trace, Settings settings, GlobalOptions global) {
        ReplayJson.Ceiling report = new ElasticCloud(trace, rules(settings.resize()))
                .run(settings.corePrice()
                        .perWeekOrReference()
                        .scaled(1, settings.cpusPerCore().orElse(1)));
        global.printer().print(report, () -> text(report));
    }

    private ResizeRules rules(Optional<ResizeRules> site) {
        OptionalInt most = maxWorkers != null
                ? OptionalInt.of(maxWorkers)
                : site.map(ResizeRules::maxWorkers).orElse(OptionalInt.empty());
        OptionalInt each = workersPerMachine != null
                ? OptionalInt.of(workersPerMachine)
                : site.map(ResizeRules::workersPerMachine).orElse(OptionalInt.empty());
        if (most.orElse(0) < 1 || each.orElse(0) < 1) {
            throw new BadInputException(
                    "give --max-workers and --workers-per-machine, each at least 1, or a configuration with both in its resize section");
        }
        ResizeRules.notWholeMachines(most.getAsInt(), each.getAsInt()).ifPresent(why -> {
            throw new BadInputException("--max-workers: " + why);
        });
        return new ResizeRules(
                Mode.ENFORCE,
                List.of("cloud"),
                most,
                Optional.empty(),
                each,
                site.map(ResizeRules::idle).orElse(ResizeRules.DEFAULT_IDLE),
                false,
                Optional.empty(),
                Optional.empty());
    }

    private static String text(ReplayJson.Ceiling report) {
        TextTable steps = new TextTable("Minute", "Event", "Worker machines", "Busy workers");
        report.steps().stream()
                .limit(STEPS_SHOWN)
                .forEach(step -> steps.add(step.second() / 60, step.event(), step.machines(), step.busyWorkers()));
        ReplayJson.WaitHours waits = report.waits();
        return steps
                + (report.steps().size() > STEPS_SHOWN
                        ? "--json gives the other " + Text.count(report.steps().size() - STEPS_SHOWN, "step") + ".\n"
                        : "")
                + "\nMachines:      " + report.peakMachines() + " at most, up for " + report.machineHours()
                + " h in all"
                + "\nIdle:          " + report.idleMachineHours() + " h, which cost " + report.idleUsd()
                + "\nWaits:         "
                + (waits == null
                        ? "no job started"
                        : "half within " + waits.p50Hours() + " h, nine in ten within " + waits.p90Hours() + " h")
                + "\nNever started: " + Text.count(report.neverStarted(), "job") + " wider than the ceiling";
    }
}
