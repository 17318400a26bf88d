package hpcbudget.aws.doctor;

import static java.util.stream.Collectors.toSet;

import hpcbudget.aws.mail.Ses;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.sesv2.model.GetAccountResponse;
import software.amazon.awssdk.services.sesv2.model.ListSuppressedDestinationsResponse;
import software.amazon.awssdk.services.sesv2.model.SuppressedDestinationSummary;

/** Whether SES will write to those who must hear. */
public final class RecipientChecks {
    /** SES serves a page a second, and an account that also sends bulk mail can have any number. */
    private static final int MOST_PAGES = 50;

    private static final int PAGE_SIZE = 1000;

    private final Ses ses;

    public RecipientChecks(Ses ses) {
        this.ses = ses;
    }

    public Check outOfSandbox() {
        return Check.of("SES can write to anyone", () -> {
            GetAccountResponse account = ses.ask(client -> client.getAccount(request -> {}));
            if (!account.sendingEnabled()) {
                return List.of(Problem.failure(
                        "ses/paused",
                        "SES has sending turned off",
                        "No mail leaves this account in " + ses.region() + ". The SES console says why."));
            }
            return account.productionAccessEnabled()
                    ? List.of()
                    : List.of(
                            Problem.failure(
                                            "ses/sandbox",
                                            "SES is in its sandbox in " + ses.region(),
                                            "It sends only to verified addresses, and 200 letters a day. Ask for production access.")
                                    .withFix(
                                            ses.command("put-account-details")
                                                    + " --production-access-enabled --mail-type TRANSACTIONAL --website-url YOUR_SITE"));
        });
    }

    /** SES accepts a letter to a suppressed address and drops it, so sending never shows this. */
    public Check noneIsSuppressed(Collection<EmailAddress> recipients) {
        Set<String> ours = recipients.stream()
                .map(address -> address.text().toLowerCase(Locale.ROOT))
                .collect(toSet());
        return Check.of("No recipient is suppressed", () -> {
            List<Problem> problems = new ArrayList<>();
            String token = null;
            for (int pages = 0; pages < MOST_PAGES; pages++) {
                ListSuppressedDestinationsResponse page = page(token);
                page.suppressedDestinationSummaries().stream()
                        .filter(entry -> ours.contains(entry.emailAddress().toLowerCase(Locale.ROOT)))
                        .map(this::suppressed)
                        .forEach(problems::add);
                token = page.nextToken();
                if (token == null) {
                    return problems;
                }
            }
            problems.add(Problem.warning(
                    "ses/suppressed",
                    "The suppression list is too long to read",
                    "Only its first " + Text.count(MOST_PAGES, "page")
                            + " were compared with the owners' addresses. The SES console can search the rest."));
            return problems;
        });
    }

    private ListSuppressedDestinationsResponse page(@Nullable String token) {
        return ses.ask(client -> client.listSuppressedDestinations(
                request -> request.pageSize(PAGE_SIZE).nextToken(token)));
    }

    private Problem suppressed(SuppressedDestinationSummary entry) {
        return Problem.warning(
                        "ses/suppressed/" + entry.emailAddress(),
                        "SES drops mail to " + entry.emailAddress(),
                        "It has been on the account's suppression list since a "
                                + entry.reasonAsString().toLowerCase(Locale.ROOT) + " on "
                                + DateRange.dayOf(entry.lastUpdateTime())
                                + ". Correct the address, or if it is right and its owner wants the mail, take it off the list.")
                .withFix(ses.command("delete-suppressed-destination") + " --email-address "
                        + Text.shellWord(entry.emailAddress()));
    }
}
