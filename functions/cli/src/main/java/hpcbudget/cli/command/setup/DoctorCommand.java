package hpcbudget.cli.command.setup;

import static java.util.stream.Collectors.joining;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.ProblemText;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.service.OperationsService;
import hpcbudget.formats.api.SetupJson;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.ExitCode;

@Command(
        name = "doctor",
        description = "Check for what silently defeats a budget, and print the fixes.",
        footer = "%nExample: hpcbudget doctor --stack hpcbudget-lab")
public final class DoctorCommand implements Callable<Integer> {

    private final GlobalOptions global;

    public DoctorCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public Integer call() {
        List<Check> checks = global.ask(OperationsService::new, OperationsService::examine);
        SetupJson.Doctor report = SetupJson.Doctor.of(checks);
        global.printer()
                .print(report, () -> checks.stream().map(DoctorCommand::text).collect(joining()));
        return report.healthy() ? ExitCode.OK : ExitCode.SOFTWARE;
    }

    private static String text(Check check) {
        String mark = check.failed() ? "FAIL" : check.problems().isEmpty() ? "ok  " : "note";
        return mark + "  " + check.name() + "\n"
                + check.problems().stream()
                        .map(problem -> ProblemText.text(problem).indent(6))
                        .collect(joining());
    }
}
