package hpcbudget.slurm.sacct;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.core.metering.rate.JobAttempt;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** One job of {@code sacct --json}. Later versions of Slurm wrap some numbers in objects, and make the state a list. */
record JsonJob(JsonNode job) {
    /** Slurm's {@code NO_VAL}. This and all above it mean that there is no value. */
    private static final long NO_VALUE = 0xfffffffeL;

    /** Where a state has one of these flags, the table that {@code sacct} prints shows only the flag. */
    private static final Set<String> FLAGS = Set.of("COMPLETING", "CONFIGURING", "RESIZING", "REQUEUED", "REVOKED");

    /** It refuses with an {@link IllegalArgumentException}. */
    JobAttempt attempt() {
        for (String path : List.of("/job_id", "/time/elapsed", "/tres/allocated")) {
            if (job.at(path).isMissingNode() || job.at(path).isNull()) {
                throw new IllegalArgumentException(
                        "a job has no " + path.substring(1).replace('/', '.'));
            }
        }
        if (!job.has("account") && !job.path("association").has("account")) {
            throw new IllegalArgumentException("a job has no account");
        }
        String rawId = Long.toString(number("/job_id"));
        long minutes = number("/time/limit");
        return new JobAttempt(
                text("cluster"),
                rawId,
                id(rawId),
                text("account").toLowerCase(Locale.ROOT),
                text("user"),
                text("partition"),
                text("qos"),
                state(),
                time("/time/submission"),
                time("/time/start"),
                time("/time/end"),
                Math.max(0, number("/time/elapsed")),
                minutes > 0 ? minutes * 60 : JobAttempt.UNKNOWN,
                given().resources(0, Math.max(0, number("/allocation_nodes"))),
                text("nodes"));
    }

    TresList given() {
        TresList allocated = resources("/tres/allocated");
        return allocated.equals(TresList.NONE) && number("/time/elapsed") > 0
                ? resources("/tres/requested")
                : allocated;
    }

    private String id(String rawId) {
        if (number("/array/job_id") > 0 && number("/array/task_id") >= 0) {
            return number("/array/job_id") + "_" + number("/array/task_id");
        }
        return number("/het/job_id") > 0 && number("/het/job_offset") >= 0
                ? number("/het/job_id") + "+" + number("/het/job_offset")
                : rawId;
    }

    private String state() {
        JsonNode current = job.at("/state/current");
        return Cells.state(current.valueStream()
                .map(JsonNode::asText)
                .filter(FLAGS::contains)
                .findFirst()
                .orElse((current.isArray() ? current.path(0) : current).asText("")));
    }

    private TresList resources(String path) {
        return TresList.parse(job.at(path)
                .valueStream()
                .filter(tres -> number(tres.path("count")) >= 0)
                .map(tres -> {
                    String name = tres.path("name").asText("");
                    return tres.path("type").asText("") + (name.isEmpty() ? "" : "/" + name) + "="
                            + number(tres.path("count"));
                })
                .collect(joining(",")));
    }

    private String text(String name) {
        String own = job.path(name).asText("").strip();
        return own.isEmpty() && !name.equals("partition")
                ? job.path("association").path(name).asText("")
                : own;
    }

    private long time(String path) {
        return number(path) > 0 ? number(path) : JobAttempt.UNKNOWN;
    }

    private long number(String path) {
        return number(job.at(path));
    }

    /** -1 if there is none. */
    private static long number(JsonNode value) {
        if (value.isObject()) {
            return value.path("set").asBoolean(true) && !value.path("infinite").asBoolean()
                    ? number(value.path("number"))
                    : -1;
        }
        if (value.isTextual() && !value.asText().isEmpty()) {
            return Cells.count(value.asText());
        }
        return value.isNumber() && value.canConvertToLong() && value.asLong() >= 0 && value.asLong() < NO_VALUE
                ? value.asLong()
                : -1;
    }
}
