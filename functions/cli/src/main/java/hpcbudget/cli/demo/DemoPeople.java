package hpcbudget.cli.demo;

import hpcbudget.core.app.portal.PortalSite;
import hpcbudget.core.app.portal.Visit;
import hpcbudget.core.app.submission.Submission;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.portal.signin.DemoSignIn;
import hpcbudget.portal.signin.SignIn;
import java.math.BigDecimal;
import java.time.YearMonth;
import java.util.List;
import java.util.Optional;

/** The people of the invented site whom a visitor to its portal can be. */
public final class DemoPeople {
    private static final DemoSignIn.Person OWNER = person("brain", "The owner of a lab with two grants");
    private static final DemoSignIn.Person STUDENT = person("cal", "A student on a course");
    private static final DemoSignIn.Person FINANCE = person("finance", "Finance");

    public static final SignIn CHOICE = new DemoSignIn(List.of(
            OWNER,
            person("physics", "The owner of a weekly and a paced budget"),
            person("ines", "A researcher in the lab"),
            person("lecturer", "The lecturer of the course"),
            STUDENT,
            FINANCE,
            person("admin", "The administrator")));

    private DemoPeople() {}

    static void submit(PortalSite site) {
        submit(site, FINANCE, Submission.Action.close(YearMonth.of(2025, 3), Optional.empty()), "");
        submit(
                site,
                OWNER,
                Submission.Action.request("neuro", BigDecimal.valueOf(2000)),
                "Reviewers want the model trained on a second cohort");
        submit(
                site,
                STUDENT,
                Submission.Action.request("cs101", BigDecimal.valueOf(40)),
                "My final project needs a few more runs");
    }

    private static void submit(PortalSite site, DemoSignIn.Person person, Submission.Action action, String reason) {
        Visit.of(site, person.address()).submissions().submit("demo", action, reason);
    }

    private static DemoSignIn.Person person(String name, String role) {
        return new DemoSignIn.Person(new EmailAddress(name + "@example.org"), role);
    }
}
