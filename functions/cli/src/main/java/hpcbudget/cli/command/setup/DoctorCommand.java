package hpcbudget.cli.command.setup;

import static java.util.stream.Collectors.joining;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.ProblemText;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.formats.api.StatusJson;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "doctor",
        description = "Check for what silently defeats a budget, and print the fixes.",
        footer = "%nExample: hpcbudget doctor --stack hpcbudget-lab")
public final class DoctorCommand implements Callable<Integer> {
    record Report(boolean healthy, List<CheckReport> checks) {}

    record CheckReport(String name, boolean passed, List<StatusJson.ProblemReport> problems) {}

    private final GlobalOptions common;

    public DoctorCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public Integer call() {
        try (Installation site = common.site()) {
            List<Check> checks = site.examine();
            boolean healthy = checks.stream().noneMatch(Check::failed);
            common.print(
                    new Report(
                            healthy,
                            checks.stream()
                                    .map(check -> new CheckReport(
                                            check.name(),
                                            !check.failed(),
                                            check.problems().stream()
                                                    .map(StatusJson.ProblemReport::of)
                                                    .toList()))
                                    .toList()),
                    () -> checks.stream().map(DoctorCommand::text).collect(joining()));
            return healthy ? GlobalOptions.DONE : GlobalOptions.FAILED;
        }
    }

    private static String text(Check check) {
        String mark = check.failed() ? "FAIL" : check.problems().isEmpty() ? "ok  " : "note";
        return mark + "  " + check.name() + "\n"
                + check.problems().stream()
                        .map(problem -> ProblemText.text(problem).indent(6))
                        .collect(joining());
    }
}
