package hpcbudget.core.notice;

import hpcbudget.core.group.Roster;
import hpcbudget.core.mail.MailRules;
import hpcbudget.core.mail.Notice;
import hpcbudget.core.mail.Part;
import hpcbudget.core.status.Queues;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A job that is wider than its limit would wait for ever in silence, so its owners are told, and its user where users have addresses. */
public final class WideJobs {
    private WideJobs() {}

    public static List<Notice> notices(MailRules rules, Roster roster, Queues queues) {
        List<Notice> notices = new ArrayList<>();
        for (Queues.Waiting job : queues.waiting()) {
            roster.withAccount(job.account()).filter(group -> job.tooWide()).ifPresent(group -> {
                String subject =
                        "Job " + job.id() + " of " + job.user() + " is wider than " + group.name() + "'s limit";
                Part part = Part.of(subject, true, job.sentence())
                        .withNotes(List.of("It can be submitted again with fewer CPUs, or let through by "
                                + job.why().lifts() + "."));
                Stream.concat(rules.recipientsOrAdmin(group).stream(), rules.addressOf(job.user()).stream())
                        .distinct()
                        .forEach(to -> notices.add(new Notice(
                                Notice.Kind.ALERT,
                                "wide/" + job.id() + "/" + job.submit(),
                                to,
                                subject,
                                List.of(part))));
            });
        }
        return notices;
    }
}
