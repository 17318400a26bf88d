package hpcbudget.slurm;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.Errand;
import hpcbudget.core.cluster.Field;
import hpcbudget.core.cluster.Plan;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.Setting;
import hpcbudget.core.cluster.Target;
import hpcbudget.core.cluster.Value;
import hpcbudget.core.usage.JobSource;
import hpcbudget.core.value.Text;
import hpcbudget.core.value.Unavailable;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes what the head-node script reads: a version, one fact on each line, and an end. */
final class Requests {
    static final String PROTOCOL = "hpcbudget 1";
    private static final String UNSET = "-";

    private Requests() {}

    static String observe() {
        return request(List.of());
    }

    static String jobs(Instant from, Optional<Instant> to) {
        return request(List.of(line(
                "jobs",
                Long.toString(from.getEpochSecond()),
                to.map(end -> Long.toString(end.getEpochSecond())).orElse("now"),
                Integer.toString(JobSource.MAX_ROWS))));
    }

    static String apply(Plan plan) {
        List<String> lines = new ArrayList<>(List.of(
                line("cluster", plan.cluster()),
                "generation " + plan.generation(),
                "expires " + plan.expires().getEpochSecond()));
        plan.remember().forEach(setting -> lines.add(line("remember", setting)));
        plan.set().forEach(setting -> lines.add(line("set", setting)));
        plan.forget().forEach(target -> lines.add(line("forget", new Setting(target, Value.UNSET))));
        plan.errands().forEach(errand -> lines.addAll(lines(errand)));
        return request(lines);
    }

    /** The reverse of how a setting is written. */
    static Setting setting(String field, String object, String value) {
        return new Setting(
                new Target(Field.valueOf(field.toUpperCase(Locale.ROOT)), object),
                value.equals(UNSET) ? Value.UNSET : new Value(value));
    }

    private static List<String> lines(Errand errand) {
        if (errand instanceof Errand.Requeue requeue) {
            return List.of("requeue " + job(requeue.job()));
        }
        if (errand instanceof Errand.Move move) {
            return List.of("move " + job(move.job()) + " " + line(move.qos()));
        }
        if (errand instanceof Errand.OnWaitingJob waiting) {
            return List.of(waiting.action().name().toLowerCase(Locale.ROOT) + " " + job(waiting.job()));
        }
        if (errand instanceof Errand.Comment comment) {
            return List.of(("comment " + job(comment.job()) + " " + printable(comment.text())).strip());
        }
        if (errand instanceof Errand.PowerDown down) {
            return List.of(line("power_down", down.node()));
        }
        if (errand instanceof Errand.Quota quota) {
            return List.of("quota " + quota.account() + " " + quota.gigabytes());
        }
        Errand.Publish publish = (Errand.Publish) errand;
        return Stream.of(
                        publish.balances().stream().map(text -> "balances " + printable(text)),
                        publish.levels().stream().map(text -> "levels " + printable(text)),
                        Stream.of(line("publish", publish.stamp().isEmpty() ? UNSET : publish.stamp())))
                .flatMap(lines -> lines)
                .toList();
    }

    private static String job(QueuedJob job) {
        return job.id() + " " + job.submit().getEpochSecond();
    }

    private static String printable(String text) {
        return text.replaceAll("[^ -~]", "?");
    }

    private static String request(List<String> lines) {
        return PROTOCOL + "\n" + lines.stream().map(line -> line + "\n").collect(joining()) + "end\n";
    }

    private static String line(String verb, Setting setting) {
        return line(
                verb,
                setting.target().field().name().toLowerCase(Locale.ROOT),
                setting.target().object(),
                setting.value().equals(Value.UNSET) ? UNSET : setting.value().text());
    }

    /** The script checks each word, but could not tell a word with a line break in it from two lines. */
    private static String line(String... words) {
        for (String word : words) {
            if (word.isEmpty() || word.chars().anyMatch(character -> character <= ' ')) {
                throw new Unavailable(Text.quote(word) + " cannot be sent to the head node.");
            }
        }
        return String.join(" ", words);
    }
}
