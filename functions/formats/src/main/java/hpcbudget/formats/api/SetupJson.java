package hpcbudget.formats.api;

import hpcbudget.core.app.doctor.Check;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The JSON of the commands that set a site up and look after it. */
public interface SetupJson {
    /** The replay is there for a site that was drafted from a dump. */
    record Init(List<String> written, ReplayJson.@Nullable Policies replay) {}

    record Demo(String folder, int mails, StatusJson status) {}

    record Config(long groups, String mode, boolean pushed) {}

    record Doctor(boolean healthy, List<CheckResult> checks) {
        public static Doctor of(List<Check> checks) {
            return new Doctor(
                    checks.stream().noneMatch(Check::failed),
                    checks.stream()
                            .map(check -> new CheckResult(
                                    check.name(),
                                    !check.failed(),
                                    check.problems().stream()
                                            .map(StatusJson.ProblemReport::of)
                                            .toList()))
                            .toList());
        }
    }

    record CheckResult(String name, boolean passed, List<StatusJson.ProblemReport> problems) {}

    record Import(int weeks, int weeksLeftOut) {}

    record Restore(long records) {}

    /** Of a command that wrote one. */
    record File(String file) {}
}
