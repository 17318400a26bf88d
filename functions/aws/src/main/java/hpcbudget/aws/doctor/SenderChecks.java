package hpcbudget.aws.doctor;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.aws.mail.Ses;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import software.amazon.awssdk.services.sesv2.model.DkimAttributes;
import software.amazon.awssdk.services.sesv2.model.DkimStatus;
import software.amazon.awssdk.services.sesv2.model.GetEmailIdentityResponse;
import software.amazon.awssdk.services.sesv2.model.MailFromDomainStatus;
import software.amazon.awssdk.services.sesv2.model.NotFoundException;

/** Whether SES will send from the configured address, and whether those who receive its mail will believe it. */
public final class SenderChecks {
    private static final String PUBLISH =
            "The domain's DKIM records must then be published in its DNS; the SES console lists them.";

    private final Ses ses;
    private final EmailAddress from;
    private final Map<String, Optional<GetEmailIdentityResponse>> identities = new HashMap<>();

    public SenderChecks(Ses ses, EmailAddress from) {
        this.ses = ses;
        this.from = from;
    }

    /** The stack's role may send from one address only. Of a sender that cannot send, nothing more is asked. */
    public List<Check> examine(String allowed) {
        Check verified = Check.of("The sender is verified", () -> unverified(allowed));
        return verified.failed()
                ? List.of(verified)
                : List.of(verified, Check.of("Mail passes DMARC", this::unauthenticated));
    }

    private List<Problem> unverified(String allowed) {
        if (!from.text().equals(allowed)) {
            return List.of(Problem.failure(
                    "ses/role",
                    "The stack may not send from " + from,
                    "It was deployed to send from " + allowed + ". Change mail.from, or deploy again with -c sender="
                            + from + "."));
        }
        return verified(identity -> true).isPresent()
                ? List.of()
                : List.of(Problem.failure(
                                "ses/sender",
                                from + " is not verified in " + ses.region(),
                                "SES refuses all mail from it. Verify its domain, or if it is verified in another region, deploy again with -c mailRegion=REGION. "
                                        + PUBLISH)
                        .withFix(nextStepForDkim()));
    }

    /** DMARC takes either a DKIM signature of the sender's domain, or a MAIL FROM domain under it. */
    private List<Problem> unauthenticated() {
        Optional<String> withKeys = verified(identity -> dkim(identity).status() == DkimStatus.SUCCESS);
        boolean signed = withKeys.flatMap(this::identity)
                .map(identity -> dkim(identity).signingEnabled())
                .orElse(false);
        boolean ownMailFrom = verified(identity -> true)
                .flatMap(this::identity)
                .map(GetEmailIdentityResponse::mailFromAttributes)
                .filter(mailFrom -> mailFrom.mailFromDomainStatus() == MailFromDomainStatus.SUCCESS)
                .isPresent();
        if (signed || ownMailFrom) {
            return List.of();
        }
        return List.of(Problem.warning(
                        "ses/dmarc",
                        "Mail from " + from + " is not signed",
                        "If " + from.domain()
                                + " has a DMARC policy, that mail is junked or bounced after SES has accepted it. Turn DKIM on."
                                + (withKeys.isPresent() ? "" : " " + PUBLISH))
                .withFix(
                        withKeys.map(name -> command("put-email-identity-dkim-attributes", name) + " --signing-enabled")
                                .orElseGet(this::nextStepForDkim)));
    }

    private String nextStepForDkim() {
        String domain = from.domain();
        return identity(domain)
                .map(identity -> dkim(identity).status() == DkimStatus.PENDING
                                || dkim(identity).status() == DkimStatus.TEMPORARY_FAILURE
                        ? command("get-email-identity", domain) + " --query DkimAttributes"
                        : command("put-email-identity-dkim-signing-attributes", domain)
                                + " --signing-attributes-origin AWS_SES")
                .orElse(command("create-email-identity", domain));
    }

    /** The first such identity in the order in which SES looks: the address, its domain, and the domains above that. */
    private Optional<String> verified(Predicate<GetEmailIdentityResponse> wanted) {
        List<String> names = new ArrayList<>(List.of(from.text()));
        for (String domain = from.domain(); domain.contains("."); domain = domain.substring(domain.indexOf('.') + 1)) {
            names.add(domain);
        }
        return names.stream()
                .filter(name -> identity(name)
                        .filter(identity -> Boolean.TRUE.equals(identity.verifiedForSendingStatus()))
                        .filter(wanted)
                        .isPresent())
                .findFirst();
    }

    private Optional<GetEmailIdentityResponse> identity(String name) {
        return identities.computeIfAbsent(
                name,
                unused -> ses.ask(client -> {
                    try {
                        return Optional.of(client.getEmailIdentity(request -> request.emailIdentity(name)));
                    } catch (NotFoundException e) {
                        return Optional.empty();
                    }
                }));
    }

    private static DkimAttributes dkim(GetEmailIdentityResponse identity) {
        return requireNonNullElse(
                identity.dkimAttributes(), DkimAttributes.builder().build());
    }

    private String command(String action, String identity) {
        return ses.command(action) + " --email-identity " + Text.shellWord(identity);
    }
}
