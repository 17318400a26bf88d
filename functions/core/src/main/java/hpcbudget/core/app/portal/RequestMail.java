package hpcbudget.core.app.portal;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.access.PortalRules;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.submission.MoneyRequest;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.status.CycleStatus;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Tells those who can decide a request that it waits, and its author of the decision. A link only opens a page. */
public final class RequestMail {
    /** Less than the time for which a notice is remembered. */
    private static final Duration NEWS = Duration.ofDays(7);

    private RequestMail() {}

    public static List<Notice> notices(Settings settings, Repositories store, CycleStatus status) {
        List<MoneyRequest> requests = store.requests().all().stream()
                .filter(request -> request.decision() == null
                        || request.decision().at().plus(NEWS).isAfter(status.at()))
                .toList();
        if (requests.isEmpty()) {
            return List.of();
        }
        GroupDirectory groups = status.directory();
        List<EmailAddress> centre = new RoleDirectory(settings, status.today()).administrators();
        String page = settings.portal()
                .flatMap(PortalRules::url)
                .map(url -> url + "/requests")
                .orElse("the portal's page Requests");
        List<Notice> notices = new ArrayList<>();
        for (MoneyRequest request : requests) {
            if (request.decision() != null) {
                notices.add(decided(request, request.decision(), page));
            } else {
                groups.withAccount(request.account().name())
                        .map(group -> request.toCentre() || group.owners().isEmpty() ? centre : group.owners())
                        .orElse(List.of())
                        .forEach(approver -> notices.add(asked(request, approver, page)));
            }
        }
        return notices;
    }

    private static Notice asked(MoneyRequest request, EmailAddress approver, String page) {
        return new Notice(
                Notice.Kind.ALERT,
                "request/" + request.id(),
                approver,
                "Please decide: " + request.wish(),
                List.of(EmailSection.of(
                                "A request waits for you",
                                false,
                                request.by() + " asks for " + request.wish() + ". Accept or decline it at " + page
                                        + ".")
                        .withFigures(List.of(new LabelledValue("Their reason", request.reason())))));
    }

    private static Notice decided(MoneyRequest request, MoneyRequest.Decision decision, String page) {
        String outcome = decision.accepted() ? "Accepted" : "Declined";
        return new Notice(
                Notice.Kind.ALERT,
                "decision/" + request.id(),
                request.by(),
                outcome + ": " + request.wish(),
                List.of(EmailSection.of(
                                outcome,
                                false,
                                decision.by() + " has " + outcome.toLowerCase(Locale.ROOT) + " your request for "
                                        + request.wish()
                                        + (decision.accepted()
                                                ? ". It can be spent now."
                                                : ". You can ask again at " + page + "."))
                        .withFigures(List.of(new LabelledValue("Their reason", decision.reason())))));
    }
}
