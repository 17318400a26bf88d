package hpcbudget.formats.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.app.doctor.RateDraft;
import hpcbudget.core.common.Text;
import hpcbudget.core.policy.BillingWeights;
import hpcbudget.formats.json.Json;

/** A draft of rates as YAML to paste into hpcbudget's configuration and into the cluster's. */
public final class RateDraftText {
    private RateDraftText() {}

    public static String of(RateDraft draft) {
        return draft.notes().stream()
                        .map(note -> "# " + Text.oneLine(note) + "\n")
                        .collect(joining())
                + "# For hpcbudget.yaml. Lower the factors of Spot queues to what they really cost.\n"
                + "rates:\n  unitsPerNodeHour: " + draft.unitsPerNodeHour() + "\n  nodeTypes:\n"
                + draft.types().stream().map(RateDraftText::type).collect(joining())
                + "---\n# A service unit is " + BillingWeights.PER_UNIT + " of Slurm's billing for an hour.\n"
                + draft.fix();
    }

    private static String type(RateDraft.Type type) {
        String match =
                type.nodes().isEmpty() ? "partitions: " + quoted(type.partitions()) : "nodes: " + quoted(type.nodes());
        return "    # " + Text.oneLine(type.basis()) + "\n    - {name: " + quoted(type.name()) + ", " + match
                + ", cpus: " + type.cpus() + (type.memoryGb() > 0 ? ", memoryGb: " + type.memoryGb() : "")
                + (type.gpus() > 0 ? ", gpus: " + type.gpus() : "") + ", factor: "
                + type.factor().toPlainString() + "}\n";
    }

    /** JSON is also YAML. */
    private static String quoted(Object value) {
        return new String(Json.bytes(value), UTF_8);
    }
}
