package hpcbudget.cli.terminal;

import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;

/** A problem as a terminal shows it. */
public final class ProblemText {
    private ProblemText() {}

    public static String text(Problem problem) {
        String text = (problem.failure() ? "error: " : "warning: ")
                + Text.oneLine(problem.title() + ". " + problem.message());
        return problem.fix().isEmpty()
                ? text
                : text + "\n" + problem.fix().indent(4).stripTrailing();
    }
}
