package hpcbudget.cli.terminal;

import hpcbudget.core.common.Problem;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.formats.api.StatusJson;
import hpcbudget.formats.json.Json;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine.ExitCode;

/** Prints results to standard output, and notes and problems to standard error. */
public final class Printer {
    private final Console console;
    private final boolean json;
    private final Optional<String> cluster;

    Printer(Console console, boolean json, Optional<String> cluster) {
        this.console = console;
        this.json = json;
        this.cluster = cluster;
    }

    /** Prints a result: as JSON if that was asked for, else for people. */
    public void print(Object forPrograms, Supplier<String> forPeople) {
        println(json ? Json.pretty(forPrograms) : forPeople.get().stripTrailing());
    }

    /** Prints a status. Its JSON holds every group's arithmetic, so it is made only if it was asked for. */
    public void printStatus(CycleStatus status, Function<CycleStatus, String> forPeople) {
        println(json ? Json.pretty(StatusJson.of(status)) : forPeople.apply(status));
    }

    /** Prints what a cycle did, and gives the exit status for it. */
    public int show(CycleStatus status) {
        CycleStatus shown = cluster.filter(name -> status.cluster(name).isPresent())
                .map(status::on)
                .orElse(status);
        printStatus(shown, StatusText::of);
        report(status.problems());
        return exitStatus(status);
    }

    public static int exitStatus(CycleStatus status) {
        return status.failed() ? ExitCode.SOFTWARE : ExitCode.OK;
    }

    private void println(String text) {
        console.out().println(text);
        console.out().flush();
    }

    public void note(String text) {
        console.err().println(text);
        console.err().flush();
    }

    public void report(List<Problem> problems) {
        problems.forEach(problem -> note(ProblemText.text(problem)));
    }
}
