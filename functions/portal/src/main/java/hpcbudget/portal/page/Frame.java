package hpcbudget.portal.page;

import hpcbudget.core.app.access.Roles;
import hpcbudget.core.app.submission.Submission;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.status.GroupSummary;
import hpcbudget.portal.html.Banner;
import hpcbudget.portal.html.Block;
import hpcbudget.portal.html.Form;
import hpcbudget.portal.html.Link;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.html.Tone;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.signin.Sessions;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** What every page has around its own blocks: the menu, the age of its figures, and word of the person's changes. */
public final class Frame {
    private static final Duration NEWS = Duration.ofMinutes(2);
    private static final DateTimeFormatter TIME =
            DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT).withZone(ZoneOffset.UTC);

    private Frame() {}

    public static Page around(Call call, String title, List<Block> blocks) {
        return around(call, title, "", List.of(), blocks);
    }

    static Page around(Call call, String title, Instant asOf, List<Link> tabs, List<Block> blocks) {
        return around(
                call,
                title,
                "Figures of " + time(asOf) + " UTC, " + age(Duration.between(asOf, call.now())),
                tabs,
                blocks);
    }

    static String time(Instant instant) {
        return TIME.format(instant);
    }

    static Tone tone(GroupSummary summary) {
        return switch (summary.standing()) {
            case FROZEN, WAITING -> Tone.BAD;
            case RUNNING_SHORT, REDUCED -> Tone.WARNING;
            case RUNNING -> Tone.GOOD;
        };
    }

    static Page around(Call call, String title, String age, List<Link> tabs, List<Block> blocks) {
        return new Page(
                title,
                age,
                menu(call),
                tabs,
                call.visit().roles().person().text(),
                Form.post(call, "", Sessions.SIGN_OUT, List.of(), "Sign out"),
                Stream.concat(changes(call), blocks.stream()).toList());
    }

    private static List<Link> menu(Call call) {
        Roles roles = call.visit().roles();
        List<Link> links = new ArrayList<>();
        if (roles.seesEveryGroup()) {
            links.add(new Link("Centre", "/centre"));
        }
        links.add(new Link(
                roles.seesEveryGroup() ? "Groups" : roles.groups().size() == 1 ? "My group" : "My groups", "/groups"));
        if (!roles.groups().isEmpty()) {
            links.add(new Link("My jobs", "/jobs"));
        }
        links.add(new Link("Requests", "/requests"));
        if (roles.seesEveryGroup()) {
            links.addAll(List.of(new Link("Month end", "/months"), new Link("Audit", "/audit")));
        }
        String path = call.request().path();
        String here = !roles.seesEveryGroup() && !call.group().isEmpty() && path.endsWith("/jobs") ? "/jobs" : path;
        return links.stream()
                .map(link -> new Link(link.text(), link.href(), here.startsWith(link.href())))
                .toList();
    }

    /** Those that wait, and the latest if it has only just ended. */
    private static Stream<Block> changes(Call call) {
        List<Submission.Progress> recent = call.visit().submissions().recent();
        Instant now = call.now();
        return Stream.concat(
                        recent.stream()
                                .limit(1)
                                .filter(latest -> latest.state() != Submission.State.WAITING
                                        && latest.submission().at().plus(NEWS).isAfter(now)),
                        recent.stream().filter(each -> each.state() == Submission.State.WAITING))
                .map(each -> {
                    String what = each.submission().action().describe();
                    return switch (each.state()) {
                        case WAITING ->
                            new Banner(
                                    Tone.PLAIN,
                                    "Recorded: " + what + ".",
                                    "It takes effect with the next cycle, usually within a minute. Load the page again to see it.");
                        case DONE -> new Banner(Tone.GOOD, "Done: " + what + ".");
                        case REFUSED -> new Banner(Tone.BAD, "Refused: " + what + ".", Text.sentence(each.refusal()));
                    };
                });
    }

    private static String age(Duration age) {
        return age.toMinutes() < 1
                ? "just now"
                : (age.toHours() < 2
                                ? Text.count(age.toMinutes(), "minute")
                                : age.toDays() < 2
                                        ? Text.count(age.toHours(), "hour")
                                        : Text.count(age.toDays(), "day"))
                        + " ago";
    }
}
