package hpcbudget.cli.command.status;

import static java.util.stream.Collectors.joining;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.site.Lookup;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.Settings;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.HeldJobs;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "explain",
        description = "Say which limit holds a job or a group back, when it should clear, and who can lift it.",
        footer = "%nExample: hpcbudget explain 4711")
public final class ExplainCommand implements Runnable {
    record Report(String name, List<Explanation> limits, List<String> arithmetic, List<Long> waitingJobs) {}

    @Parameters(paramLabel = "JOBID|GROUP", description = "A waiting job, or a group.")
    private String subject = "";

    @Option(names = "--now", description = "Ask the cluster, with a dry run, rather than go by the last cycle.")
    private boolean now;

    private final GlobalOptions common;

    public ExplainCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public void run() {
        try (Installation site = common.site()) {
            CycleStatus status = now ? site.run(common.at(true), true) : Lookup.lastCycle(site.store());
            boolean job = subject.matches("\\d{1,18}")
                    && status.groups().stream()
                            .noneMatch(group -> group.group().name().folded().equals(subject));
            Report report = job
                    ? ofJob(status, site.settings(), Long.parseLong(subject))
                    : ofGroup(status, Lookup.withDepartment(status, site.settings(), Lookup.group(status, subject)));
            common.print(report, () -> text(report, status, job));
        }
    }

    private static Report ofJob(CycleStatus status, Settings settings, long id) {
        Optional<HeldJobs.Waiting> job = status.queues().waiting().stream()
                .filter(each -> each.id() == id)
                .findFirst();
        List<String> arithmetic = status.groups().stream()
                .filter(group -> job.filter(each ->
                                each.account().equals(group.group().account().name()))
                        .isPresent())
                .flatMap(group -> arithmetic(Lookup.withDepartment(status, settings, group)).stream())
                .toList();
        return new Report(
                "Job " + id,
                job.map(HeldJobs.Waiting::why).stream().toList(),
                arithmetic,
                job.map(HeldJobs.Waiting::id).stream().toList());
    }

    /** The limits that hold its jobs back; if none does, all that it and its department have. */
    private static Report ofGroup(CycleStatus status, List<GroupStatus> lineage) {
        GroupStatus group = lineage.get(0);
        List<HeldJobs.Waiting> waiting = status.queues().waiting().stream()
                .filter(job -> job.account().equals(group.group().account().name()))
                .toList();
        Stream<Explanation> limits = waiting.isEmpty()
                ? lineage.stream()
                        .flatMap(each -> each.rulings().stream()
                                .map(LimitStatus::proposal)
                                .filter(limit -> limit.target().field().isLimit())
                                .map(limit -> Explanation.of(
                                        each, limit, limit.value().limit() == 0)))
                : waiting.stream().map(HeldJobs.Waiting::why);
        return new Report(
                group.group().name() + " (" + group.state()
                        + (group.group().enforced() ? ")" : ", so its own limits hold no job back)"),
                limits.distinct().toList(),
                arithmetic(lineage),
                waiting.stream().map(HeldJobs.Waiting::id).toList());
    }

    private static List<String> arithmetic(List<GroupStatus> lineage) {
        return Stream.concat(
                        lineage.get(0).arithmetic().stream(),
                        lineage.stream()
                                .skip(1)
                                .flatMap(parent -> parent.arithmetic().stream()
                                        .map(step ->
                                                "Department " + parent.group().name() + ": " + step)))
                .toList();
    }

    private static String text(Report report, CycleStatus status, boolean job) {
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
