package hpcbudget.cli.command;

import static java.util.stream.Collectors.joining;

import hpcbudget.cli.site.Site;
import hpcbudget.core.doctor.Check;
import hpcbudget.formats.api.StatusJson;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;

@Command(
        name = "doctor",
        description = "Check for what silently defeats a budget, and print the fixes.",
        footer = "%nExample: hpcbudget doctor --stack hpcbudget-lab")
final class DoctorCommand implements Callable<Integer> {
    record Report(boolean healthy, List<CheckReport> checks) {}

    record CheckReport(String name, boolean passed, List<StatusJson.ProblemReport> problems) {}

    private final Common common;

    DoctorCommand(Common common) {
        this.common = common;
    }

    @Override
    public Integer call() {
        try (Site site = common.site()) {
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
            return healthy ? Common.DONE : Common.FAILED;
        }
    }

    private static String text(Check check) {
        String mark = check.failed() ? "FAIL" : check.problems().isEmpty() ? "ok  " : "note";
        return mark + "  " + check.name() + "\n"
                + check.problems().stream()
                        .map(problem -> Problems.text(problem).indent(6))
                        .collect(joining());
    }
}
