package hpcbudget.tests.cli;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SmtpServer;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Mail from a site with no AWS, through a real server. */
class SmtpTest {
    private static final String RUN = "run --at 2025-03-10T00:17:00Z";
    private static final String SIGN_IN = ", user: hpc, passwordFile: password";

    @TempDir
    Path folder;

    private SSLContext usualTrust;

    @BeforeEach
    void rememberTrust() throws Exception {
        usualTrust = SSLContext.getDefault();
    }

    @AfterEach
    void restoreTrust() {
        SSLContext.setDefault(usualTrust);
    }

    @ParameterizedTest
    @ValueSource(strings = {"starttls", "tls", "none"})
    void eachOwnerGetsOneLetter(String security) throws Exception {
        try (SmtpServer server = new SmtpServer(security)) {
            SSLContext.setDefault(server.trust());
            CliSandbox site =
                    site("127.0.0.1", server, "security: " + security + (security.equals("none") ? "" : SIGN_IN));
            assertThat(site.run("doctor").out()).containsPattern("ok +The mail server answers");
            site.run(RUN + " --dry-run").output();
            assertThat(server.mail()).isEmpty();

            site.run(RUN).output();
            site.run(RUN).output();

            assertThat(server.mail())
                    .filteredOn(mail -> mail.to().equals("geo@example.org"))
                    .singleElement()
                    .satisfies(mail -> assertThat(mail.text()).contains("$1,500"));
            assertThat(folder.resolve("outbox")).doesNotExist();
        }
    }

    @Test
    void anAddressThatIsRefusedHoldsUpNoOther() throws Exception {
        try (SmtpServer server = new SmtpServer("none")) {
            Shell.Result result = site("127.0.0.1", server, "security: none")
                    .write(
                            "budgets.csv",
                            "group,weeklyBudget,owner\nchem,1000,gone@example.org\ngeo,1000,geo@example.org\n")
                    .run(RUN);

            assertThat(result.status()).isEqualTo(1);
            assertThat(result.out() + result.err()).contains("gone@example.org", "550 5.1.1 No such user");
            assertThat(server.mail()).extracting(Mail::to).contains("geo@example.org", "admin@example.org");
        }
    }

    @Test
    void mailWaitsWhileThePasswordIsWrong() throws Exception {
        try (SmtpServer server = new SmtpServer("starttls")) {
            SSLContext.setDefault(server.trust());
            CliSandbox site =
                    site("127.0.0.1", server, "security: starttls" + SIGN_IN).write("password", "wrong pony\n");

            Shell.Result result = site.run(RUN);

            assertThat(result.out() + result.err())
                    .contains("535", "waits for the next cycle")
                    .doesNotContain("wrong pony");
            site.write("password", "correct horse").run(RUN).output();
            assertThat(server.mail()).extracting(Mail::to).containsOnlyOnce("geo@example.org");
        }
    }

    @Test
    void nothingGoesToAServerThatCannotProveItsName() throws Exception {
        try (SmtpServer server = new SmtpServer("starttls")) {
            assertThat(site("127.0.0.1", server, "security: starttls" + SIGN_IN)
                            .run("doctor")
                            .out())
                    .contains("certification path");

            SSLContext.setDefault(server.trust());
            assertThat(site("localhost", server, "security: starttls" + SIGN_IN)
                            .run(RUN)
                            .status())
                    .isEqualTo(1);
            assertThat(server.mail()).isEmpty();
        }
    }

    @Test
    void aServerWithoutStartTlsIsNotSpokenToInTheClear() throws Exception {
        try (SmtpServer server = new SmtpServer("none")) {
            Shell.Result result =
                    site("127.0.0.1", server, "security: starttls").run(RUN);

            assertThat(result.out() + result.err()).contains("STARTTLS");
            assertThat(server.mail()).isEmpty();
        }
    }

    private CliSandbox site(String host, SmtpServer server, String options) {
        return new CliSandbox(folder)
                .write("hpcbudget.yaml", """
            budgets: budgets.csv
            corePrice: {usdPerWeek: 10}
            costs: {file: costs.csv}
            mail:
              from: hpc@example.org
              admin: admin@example.org
              ownersWhileObserving: true
              smtp: {host: %s, port: %d, %s}
            """.formatted(host, server.port(), options))
                .write("budgets.csv", "group,weeklyBudget,owner\ngeo,1000,geo@example.org\n")
                .write("costs.csv", "date,group,cost\n2025-03-03,geo,700\n2025-03-09,geo,800\n")
                .write("password", "correct horse\r\n");
    }
}
