package hpcbudget.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.mail.Letter;
import hpcbudget.core.mail.Part;
import hpcbudget.core.value.EmailAddress;
import hpcbudget.core.value.Money;
import hpcbudget.formats.mail.LetterLayout;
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
        Letter letter = new Letter(
                address,
                address,
                Instant.EPOCH,
                "<b>\r\nBcc: x@example.org",
                List.of(Part.of("<script>", false, "<i>")
                        .withFigures(List.of(new Part.Figure("<u>", "<s>")))
                        .withNotes(List.of("<em>"))
                        .withCode("<q>")));

        assertThat(new LetterLayout().html(letter))
                .contains("&lt;script&gt;")
                .doesNotContain("<script>", "<b>", "<i>", "<u>", "<s>", "<em>", "<q>");
        assertThat(new String(new Mime().encode(letter), UTF_8).split("\r\n\r\n", 2)[0])
                .contains("Subject: <b> Bcc:")
                .doesNotContain("\nBcc:");
    }
}
