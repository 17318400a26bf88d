package hpcbudget.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Money;
import hpcbudget.core.report.mail.Email;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.formats.mail.EmailLayout;
import hpcbudget.formats.mail.Mime;
import hpcbudget.formats.report.Csv;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Whatever people call things, it stays text. */
class UsersTextTest {
    @Test
    void noCellStartsAFormulaAndNegativeAmountsStayNumbers() {
        assertThat(Csv.of(Stream.of(List.of("=1+1", " @x", "a;-b", "\t+c", Money.of("-12.5")))))
                .isEqualTo("'=1+1,' @x,a;'-b,' +c,-12.50\n");
    }

    @Test
    void aLetterEscapesMarkupAndCannotGainAHeader() {
        EmailAddress address = new EmailAddress("a@example.org");
        Email letter = new Email(
                address,
                address,
                Instant.EPOCH,
                "<b>\r\nBcc: x@example.org",
                List.of(EmailSection.of("<script>", false, "<i>")
                        .withFigures(List.of(new LabelledValue("<u>", "<s>")))
                        .withNotes(List.of("<em>"))
                        .withCode("<q>")));

        assertThat(new EmailLayout().html(letter))
                .contains("&lt;script&gt;")
                .doesNotContain("<script>", "<b>", "<i>", "<u>", "<s>", "<em>", "<q>");
        assertThat(new String(new Mime().encode(letter), UTF_8).split("\r\n\r\n", 2)[0])
                .contains("Subject: <b> Bcc:")
                .doesNotContain("\nBcc:");
    }
}
