package hpcbudget.cli.command;

import hpcbudget.core.value.Problem;
import hpcbudget.core.value.Text;

/** A problem as a terminal shows it. */
final class Problems {
    private Problems() {}

    static String text(Problem problem) {
        String text = (problem.failure() ? "error: " : "warning: ")
                + Text.oneLine(problem.title() + ". " + problem.message());
        return problem.fix().isEmpty()
                ? text
                : text + "\n" + problem.fix().indent(4).stripTrailing();
    }
}
