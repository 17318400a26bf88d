package hpcbudget.formats.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;

import hpcbudget.core.common.Text;
import hpcbudget.core.report.mail.Email;
import jakarta.mail.Message;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeBodyPart;
import jakarta.mail.internet.MimeMessage;
import jakarta.mail.internet.MimeMultipart;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.format.DateTimeFormatter;
import java.util.Properties;

/** A letter as one MIME message, with a text and an HTML part. */
public final class Mime {
    private final EmailLayout layout = new EmailLayout();
    private final Session session;

    public Mime() {
        Properties properties = new Properties();
        // Without an address, the library looks up this machine's name for the Message-ID.
        properties.setProperty("mail.from", "mail@hpcbudget.invalid");
        this.session = Session.getInstance(properties);
    }

    public byte[] encode(Email letter) {
        try {
            MimeMessage message = new MimeMessage(session);
            message.setFrom(new InternetAddress(letter.from().text(), "HPC budget", UTF_8.name()));
            message.setRecipient(
                    Message.RecipientType.TO, new InternetAddress(letter.to().text()));
            message.setSubject(Text.oneLine(letter.subject()), UTF_8.name());
            message.setHeader(
                    "Date",
                    DateTimeFormatter.RFC_1123_DATE_TIME.format(letter.date().atOffset(UTC)));
            message.setHeader("Auto-Submitted", "auto-generated");
            message.setContent(new MimeMultipart(
                    "alternative", part(layout.text(letter), "plain"), part(layout.html(letter), "html")));
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            message.writeTo(bytes);
            return bytes.toByteArray();
        } catch (MessagingException | IOException e) {
            throw new IllegalStateException("A letter could not be encoded", e);
        }
    }

    private static MimeBodyPart part(String text, String subtype) throws MessagingException {
        MimeBodyPart part = new MimeBodyPart();
        part.setText(text.replace("\n", "\r\n"), UTF_8.name(), subtype);
        return part;
    }
}
