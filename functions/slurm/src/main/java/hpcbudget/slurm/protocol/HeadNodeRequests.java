package hpcbudget.slurm.protocol;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.LoginNodeRules;
import hpcbudget.core.cluster.Plan;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmSetting;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.job.JobSource;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes what the head-node script reads: a version, one fact on each line, and an end. */
public final class HeadNodeRequests {
    static final String PROTOCOL = "hpcbudget 1";
    private static final String UNSET = "-";

    private HeadNodeRequests() {}

    public static String observe() {
        return request(List.of());
    }

    /** The same, and then the jobs from that time to the present. */
    public static String observeWithJobs(Instant from) {
        return request(List.of("with-jobs " + from.getEpochSecond() + " " + JobSource.MAX_ROWS));
    }

    public static String jobs(Instant from, Optional<Instant> to) {
        String until = to.map(end -> Long.toString(end.getEpochSecond())).orElse("now");
        return request(List.of("jobs " + from.getEpochSecond() + " " + until + " " + JobSource.MAX_ROWS));
    }

    public static String instances(Instant from) {
        return request(List.of("instances " + from.getEpochSecond()));
    }

    public static String apply(Plan plan) {
        return request(lines(plan));
    }

    public static String applyUnread(Plan plan) {
        return request(
                Stream.concat(lines(plan).stream(), Stream.of("no-report")).toList());
    }

    private static List<String> lines(Plan plan) {
        List<String> lines = new ArrayList<>(List.of(
                line("cluster", plan.cluster().name()),
                "generation " + plan.generation(),
                "expires " + plan.expires().getEpochSecond()));
        plan.remember().forEach(setting -> lines.add(line("remember", setting)));
        plan.set().forEach(setting -> lines.add(line("set", setting)));
        plan.forget().forEach(target -> lines.add(line("forget", new SlurmSetting(target, SlurmValue.UNSET))));
        plan.actions().forEach(action -> lines.addAll(lines(action)));
        return lines;
    }

    /** The reverse of how a setting is written. */
    static SlurmSetting setting(String field, String object, String value) {
        return new SlurmSetting(
                new SlurmTarget(SlurmField.valueOf(field.toUpperCase(Locale.ROOT)), object),
                value.equals(UNSET) ? SlurmValue.UNSET : new SlurmValue(value));
    }

    private static List<String> lines(HeadNodeAction action) {
        if (action instanceof HeadNodeAction.Requeue requeue) {
            return List.of("requeue " + job(requeue.job()));
        }
        if (action instanceof HeadNodeAction.Move move) {
            return List.of("move " + job(move.job()) + " " + line(move.qos()));
        }
        if (action instanceof HeadNodeAction.OnWaitingJob waiting) {
            return List.of(Text.word(waiting.action()) + " " + job(waiting.job()));
        }
        if (action instanceof HeadNodeAction.Comment comment) {
            return List.of(("comment " + job(comment.job()) + " " + printable(comment.text())).strip());
        }
        if (action instanceof HeadNodeAction.PowerDown down) {
            return List.of(line("power_down", down.node()));
        }
        if (action instanceof HeadNodeAction.SetStorageQuota quota) {
            return List.of("quota " + quota.account() + " " + quota.gigabytes());
        }
        HeadNodeAction.Publish publish = (HeadNodeAction.Publish) action;
        return Stream.of(
                        publish.balances().stream().map(text -> "balances " + printable(text)),
                        publish.levels().stream().map(text -> "levels " + printable(text)),
                        publish.rates().stream().map(text -> "rates " + printable(text)),
                        publish.members().stream()
                                .map(member -> line(
                                        "members",
                                        member.account(),
                                        member.user(),
                                        member.balance().map(Object::toString).orElse(UNSET))),
                        Stream.of(line("publish", publish.stamp().isEmpty() ? UNSET : publish.stamp())
                                + audience(publish.rules())))
                .flatMap(lines -> lines)
                .toList();
    }

    private static String job(QueuedJob job) {
        return job.id() + " " + job.submit().getEpochSecond();
    }

    private static String audience(LoginNodeRules rules) {
        return rules.equals(LoginNodeRules.DEFAULT)
                ? ""
                : (rules.ownGroupsOnly() ? " own " : " all ")
                        + rules.onDemand().map(Text::word).orElse(UNSET);
    }

    private static String printable(String text) {
        return text.replaceAll("[^ -~]", "?");
    }

    private static String request(List<String> lines) {
        return PROTOCOL + "\n" + lines.stream().map(line -> line + "\n").collect(joining()) + "end\n";
    }

    private static String line(String verb, SlurmSetting setting) {
        return line(
                verb,
                setting.target().field().name().toLowerCase(Locale.ROOT),
                setting.target().object(),
                setting.value().equals(SlurmValue.UNSET)
                        ? UNSET
                        : setting.value().text());
    }

    /** The script checks each word, but could not tell a word with a line break in it from two lines. */
    private static String line(String... words) {
        for (String word : words) {
            if (word.isEmpty() || word.chars().anyMatch(character -> character <= ' ')) {
                throw new UnavailableException(Text.quote(word) + " cannot be sent to the head node.");
            }
        }
        return String.join(" ", words);
    }
}
