package hpcbudget.cli.command.status;

import static java.util.stream.Collectors.joining;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.service.ExplainService;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.formats.api.ApiMapper;
import java.time.temporal.ChronoUnit;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Say which limit holds a job or a group back, when it should clear, and who can lift it.",
        footer = "%nExample: hpcbudget explain 4711")
public final class ExplainCommand implements Runnable {

    @Parameters(paramLabel = "JOBID|GROUP", description = "A waiting job, or a group.")
    private String subject = "";

    @Option(names = "--now", description = "Ask the cluster, with a dry run, rather than go by the last cycle.")
    private boolean now;

    private final GlobalOptions global;

    public ExplainCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        ExplainService.Reasons reasons = global.ask(
                ExplainService::new,
                service -> now ? service.explainNow(subject, global.at(true)) : service.explain(subject));
        global.printer().print(ApiMapper.INSTANCE.json(reasons), () -> text(reasons));
    }

    private static String text(ExplainService.Reasons report) {
        CycleStatus status = report.status();
        boolean job = report.ofJob();
        String head = report.name() + ", as of " + status.at().truncatedTo(ChronoUnit.SECONDS) + "\n\n";
        if (job && report.limits().isEmpty()) {
            return head
                    + (status.queues().known()
                            ? "None of hpcbudget's limits was holding it back. If it is newer than that, add --now; otherwise squeue gives Slurm's own reason."
                            : "The cluster's queue is not known, because no cluster is configured or it could not be read.");
        }
        return head
                + report.limits().stream()
                        .map(why -> "Limit:      " + why.limit() + "\nClears:     " + why.clears() + "\nLifted by:  "
                                + why.lifts() + "\n\n")
                        .collect(joining())
                + String.join("\n", report.arithmetic())
                + (job || report.waitingJobs().isEmpty() ? "" : "\n\nWaiting: " + Text.list(report.waitingJobs()));
    }
}
