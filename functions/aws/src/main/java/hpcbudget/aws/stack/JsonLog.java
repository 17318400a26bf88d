package hpcbudget.aws.stack;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.cluster.ClusterSize;
import hpcbudget.core.cluster.reconcile.Change;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.formats.json.Json;
import java.io.PrintStream;
import java.time.InstantSource;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** One JSON object on each line. The summary of a run doubles as its metrics, in CloudWatch's embedded format. */
final class JsonLog {
    private static final String NAMESPACE = "hpcbudget";

    private final PrintStream out;
    private final InstantSource clock;
    private final String stack;

    JsonLog(PrintStream out, InstantSource clock, String stack) {
        this.out = out;
        this.clock = clock;
        this.stack = stack;
    }

    /** A look at the machines alone is not counted as a run, or it would hide that full cycles had stopped. */
    void cycle(CycleStatus status, Trigger.Scope scope) {
        if (status.resize() != null) {
            metrics("The cluster's size", sizeMetrics(status.resize()));
        }
        status.changes(Change.Outcome.MADE).forEach(change -> line("INFO", "Changed " + change, Map.of()));
        status.problems()
                .forEach(problem ->
                        line(problem.failure() ? "ERROR" : "WARN", problem.message(), Map.of("cause", problem.key())));
        metrics(
                "The cycle for " + status.at() + " ended",
                Map.of(
                        "Runs", scope == Trigger.Scope.RESIZE ? 0 : 1,
                        "FailedRuns", status.failed() ? 1 : 0,
                        "SlurmChanges", status.changes(Change.Outcome.MADE).size(),
                        "MailsSent", status.mailsSent(),
                        "GroupsOverBudget",
                                status.groups().stream()
                                        .filter(GroupStatus::overBudget)
                                        .count(),
                        "UnattributedUsd", status.unattributed().toTheCent()));
    }

    void failure(String message) {
        line("ERROR", message, Map.of());
        metrics("The cycle did not end", Map.of("FailedRuns", 1));
    }

    private static Map<String, Number> sizeMetrics(ClusterSize size) {
        Map<String, Number> values = new HashMap<>(Map.of(
                "MaxWorkers",
                size.maxWorkers(),
                "WorkersRequested",
                size.workersRequested(),
                "Machines",
                size.machines(),
                "IdleMachines",
                size.idleMachines()));
        if (size.usdPerHour() != null) {
            values.put("UsdPerHour", size.usdPerHour().toTheCent());
        }
        if (size.usdPerHourAtCeiling() != null) {
            values.put("UsdPerHourAtCeiling", size.usdPerHourAtCeiling().toTheCent());
        }
        return values;
    }

    private void metrics(String message, Map<String, Number> values) {
        Map<String, Object> fields = new TreeMap<>(values);
        fields.put("Stack", stack);
        fields.put(
                "_aws",
                Map.of(
                        "Timestamp",
                        clock.millis(),
                        "CloudWatchMetrics",
                        List.of(Map.of(
                                "Namespace",
                                NAMESPACE,
                                "Dimensions",
                                List.of(List.of("Stack")),
                                "Metrics",
                                values.keySet().stream()
                                        .sorted()
                                        .map(name -> Map.of("Name", name))
                                        .toList()))));
        line("INFO", message, fields);
    }

    private void line(String level, String message, Map<String, ?> more) {
        Map<String, Object> fields = new LinkedHashMap<>();
        fields.put("timestamp", clock.instant());
        fields.put("level", level);
        fields.put("message", message);
        fields.putAll(more);
        out.println(new String(Json.bytes(fields), UTF_8));
    }
}
