package hpcbudget.core.report.mail;

import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.report.status.HeldJobs;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A job that is wider than its limit would wait for ever in silence, so its owners are told, and its user where users have addresses. */
public final class WideJobAlerts {
    private WideJobAlerts() {}

    public static List<Notice> notices(MailRules rules, GroupDirectory directory, HeldJobs queues) {
        List<Notice> notices = new ArrayList<>();
        for (HeldJobs.Waiting job : queues.waiting()) {
            directory.withAccount(job.account()).filter(group -> job.tooWide()).ifPresent(group -> {
                String subject =
                        "Job " + job.id() + " of " + job.user() + " is wider than " + group.name() + "'s limit";
                EmailSection part = EmailSection.of(subject, true, job.sentence())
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
