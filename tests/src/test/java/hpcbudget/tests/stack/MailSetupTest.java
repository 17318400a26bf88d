package hpcbudget.tests.stack;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.common.Problem;
import hpcbudget.tests.lab.DeployedStack;
import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.SesStandIn.Identity;
import hpcbudget.tests.lab.SynthesizedStack;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Whether the doctor knows if a letter that SES accepts will reach its reader. */
class MailSetupTest {
    private static final String VERIFIED = "The sender is verified";
    private static final String DMARC = "Mail passes DMARC";
    private static final String MONDAY = "2025-03-10T00:00:00Z";
    private static final String ADDRESS = "hpc@example.org";
    private static final String DOMAIN = "example.org";

    @AutoClose
    private DeployedStack stack;

    @Test
    void aVerifiedAddressAloneDoesNotPassDmarcButSigningOrAMailFromDomainDoes() {
        deploy(SynthesizedStack.REGION);

        assertThat(dmarcFix(Map.of(ADDRESS, Identity.BARE_ADDRESS)))
                .containsExactly("aws sesv2 create-email-identity --region eu-west-1 --email-identity example.org");
        assertThat(stack.doctor()).noneMatch(Check::failed);
        assertThat(dmarcFix(Map.of(ADDRESS, Identity.BARE_ADDRESS, DOMAIN, Identity.SIGNING_DOMAIN)))
                .isEmpty();
        assertThat(dmarcFix(Map.of(ADDRESS, new Identity(true, "NOT_STARTED", false, "SUCCESS"))))
                .isEmpty();
        assertThat(dmarcFix(Map.of(ADDRESS, new Identity(true, "NOT_STARTED", false, "FAILED"))))
                .hasSize(1);
    }

    @Test
    void theFixForDkimIsTheStepThatIsMissing() {
        deploy(SynthesizedStack.REGION);

        assertThat(dmarcFix(Map.of(ADDRESS, Identity.BARE_ADDRESS, DOMAIN, new Identity(false, "PENDING", true, null))))
                .singleElement()
                .asString()
                .contains("get-email-identity");
        assertThat(dmarcFix(Map.of(DOMAIN, new Identity(true, "NOT_STARTED", false, null))))
                .singleElement()
                .asString()
                .contains("put-email-identity-dkim-signing-attributes");
        assertThat(dmarcFix(
                        Map.of(ADDRESS, new Identity(true, "SUCCESS", false, null), DOMAIN, Identity.SIGNING_DOMAIN)))
                .singleElement()
                .asString()
                .endsWith("hpc@example.org --signing-enabled");
    }

    @Test
    void aSenderThatIsNotVerifiedIsSentToDnsAndNotToALink() {
        deploy(SynthesizedStack.REGION);
        stack.ses.identities(Map.of());

        assertThat(stack.doctor(VERIFIED)).singleElement().satisfies(problem -> {
            assertThat(problem.failure()).isTrue();
            assertThat(problem.message()).contains("DNS").doesNotContain("link");
            assertThat(problem.fix()).endsWith("--email-identity example.org");
        });
    }

    @Test
    void anOwnerWhoseMailSesDropsIsNamed() {
        deploy(SynthesizedStack.REGION);
        stack.ses.suppress("a@elsewhere.org", "b@elsewhere.org", "c@elsewhere.org", "Lee@example.org");

        assertThat(stack.run(MONDAY).failed()).isFalse();
        assertThat(stack.newMail()).extracting(Mail::to).containsOnly("admin@example.org");
        assertThat(stack.doctor("No recipient is suppressed")).singleElement().satisfies(problem -> {
            assertThat(problem.message()).contains("bounce", "2025-03-10").doesNotContain("elsewhere");
            assertThat(problem.fix())
                    .isEqualTo(
                            "aws sesv2 delete-suppressed-destination --region eu-west-1 --email-address Lee@example.org");
        });
    }

    @Test
    void theDoctorOutwaitsSesLimitOnRequests() {
        deploy(SynthesizedStack.REGION);
        stack.ses.throttle(4);

        assertThat(stack.doctor()).noneMatch(Check::failed);
    }

    @Test
    void mailGoesThroughTheRegionInWhichSesIsSetUp() {
        deploy("eu-central-1");
        stack.ses.setUpIn("eu-central-1");

        assertThat(stack.run(MONDAY).problems()).isEmpty();
        assertThat(stack.newMail()).extracting(Mail::to).contains("lee@example.org");
        assertThat(stack.doctor()).noneMatch(Check::failed);
    }

    @Test
    void aRegionWithoutSesIsNamedAsTheCause() {
        deploy("ap-east-1");

        Stream.of(stack.run(MONDAY).problems(), stack.doctor(VERIFIED))
                .forEach(problems -> assertThat(problems)
                        .singleElement()
                        .extracting(Problem::message)
                        .asString()
                        .contains("ap-east-1", "-c mailRegion="));
    }

    private List<String> dmarcFix(Map<String, Identity> identities) {
        stack.ses.identities(identities);
        return stack.doctor(DMARC).stream().map(Problem::fix).toList();
    }

    private void deploy(String mailRegion) {
        stack = new DeployedStack(SynthesizedStack.mailingFrom(mailRegion));
        stack.configure("""
                budgets: budgets.csv
                corePrice: {usdPerWeek: 10}
                costs: {costExplorer: {tag: BusinessUnit}}
                mail: {from: hpc@example.org, admin: admin@example.org, ownersWhileObserving: true}
                """, "group,weeklyBudget,owner\ngeo,1000,lee@example.org\n");
        stack.costs.bill("2025-03-04", "1500", "BusinessUnit", "geo");
    }
}
