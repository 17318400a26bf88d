package hpcbudget.aws.doctor;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import java.util.List;
import java.util.stream.Stream;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.sesv2.SesV2Client;
import software.amazon.awssdk.services.sesv2.model.GetAccountResponse;
import software.amazon.awssdk.services.sesv2.model.NotFoundException;

/** Whether SES will send what it is given. */
public final class MailChecks {
    private final SesV2Client ses;
    private final Region region;

    public MailChecks(SesV2Client ses, Region region) {
        this.ses = ses;
        this.region = region;
    }

    /** The stack's role may send from one address only. */
    public Check senderIsVerified(EmailAddress from, String allowed) {
        return Check.of(
                "The sender is verified",
                () -> AwsErrors.to("SES", () -> {
                    if (!from.text().equals(allowed)) {
                        return List.of(Problem.failure(
                                "ses/role",
                                "The stack may not send from " + from,
                                "It was deployed to send from " + allowed
                                        + ". Change mail.from, or deploy again with -c sender=" + from + "."));
                    }
                    return identities(from).anyMatch(this::verified)
                            ? List.of()
                            : List.of(Problem.failure(
                                            "ses/sender",
                                            from + " is not verified in " + region,
                                            "SES refuses all mail from it. Verify the address or its domain, then follow the link that SES sends.")
                                    .withFix("aws sesv2 create-email-identity --region " + region + " --email-identity "
                                            + Text.shellWord(from.text())));
                }));
    }

    public Check outOfSandbox() {
        return Check.of(
                "SES can write to anyone",
                () -> AwsErrors.to("SES", () -> {
                    GetAccountResponse account = ses.getAccount(request -> {});
                    if (!account.sendingEnabled()) {
                        return List.of(Problem.failure(
                                "ses/paused",
                                "SES has sending turned off",
                                "No mail leaves this account in " + region + ". The SES console says why."));
                    }
                    return account.productionAccessEnabled()
                            ? List.of()
                            : List.of(
                                    Problem.failure(
                                                    "ses/sandbox",
                                                    "SES is in its sandbox in " + region,
                                                    "It sends only to verified addresses, and 200 letters a day. Ask for production access.")
                                            .withFix(
                                                    "aws sesv2 put-account-details --region " + region
                                                            + " --production-access-enabled --mail-type TRANSACTIONAL --website-url YOUR_SITE"));
                }));
    }

    /** A verified domain covers its subdomains. */
    private static Stream<String> identities(EmailAddress from) {
        return Stream.concat(
                Stream.of(from.text()),
                Stream.iterate(
                        from.domain(),
                        domain -> domain.contains("."),
                        domain -> domain.substring(domain.indexOf('.') + 1)));
    }

    private boolean verified(String identity) {
        try {
            return Boolean.TRUE.equals(ses.getEmailIdentity(request -> request.emailIdentity(identity))
                    .verifiedForSendingStatus());
        } catch (NotFoundException e) {
            return false;
        }
    }
}
