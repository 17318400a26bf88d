package hpcbudget.cli.embedded;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.report.mail.Email;
import hpcbudget.core.report.mail.Mailer;
import hpcbudget.formats.config.AdapterConfig;
import hpcbudget.formats.mail.Mime;
import jakarta.mail.MessagingException;
import jakarta.mail.Session;
import jakarta.mail.Transport;
import jakarta.mail.internet.MimeMessage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Properties;
import java.util.stream.Stream;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;

/** Sends through a mail server. Each letter has a connection of its own, so one that fails leaves nothing behind for the next. */
public final class SmtpMailer implements Mailer {
    private static final String TIMEOUT_MILLIS = "30000";

    private final AdapterConfig.Smtp server;
    private final Path folder;
    private final Session session;
    private final Mime mime = new Mime();

    /** The password's file is relative to the folder. */
    public SmtpMailer(AdapterConfig.Smtp server, Path folder) {
        this.server = server;
        this.folder = folder;
        Properties properties = new Properties();
        String startTls = String.valueOf(server.security() == AdapterConfig.Smtp.Security.STARTTLS);
        properties.setProperty("mail.smtp.starttls.enable", startTls);
        properties.setProperty("mail.smtp.starttls.required", startTls);
        properties.setProperty(
                "mail.smtp.ssl.enable", String.valueOf(server.security() == AdapterConfig.Smtp.Security.TLS));
        properties.setProperty("mail.smtp.ssl.checkserveridentity", "true");
        Stream.of("connectiontimeout", "timeout", "writetimeout")
                .forEach(key -> properties.setProperty("mail.smtp." + key, TIMEOUT_MILLIS));
        // Once the server has accepted a letter, a lost goodbye must not make it look unsent.
        properties.setProperty("mail.smtp.quitwait", "false");
        this.session = Session.getInstance(properties);
    }

    @Override
    public void send(Email letter) {
        try (Transport transport = connect()) {
            MimeMessage message = new MimeMessage(session, new ByteArrayInputStream(mime.encode(letter)));
            transport.sendMessage(message, message.getAllRecipients());
        } catch (MessagingException e) {
            throw isFaultOfOneLetter(e) ? new Refused(describe(e), e) : new UnavailableException(describe(e), e);
        }
    }

    /** It connects and signs in, and sends nothing. */
    public Check check() {
        return Check.of("The mail server answers", () -> {
            try {
                connect().close();
                return List.of();
            } catch (MessagingException e) {
                throw new UnavailableException(describe(e), e);
            }
        });
    }

    private Transport connect() throws MessagingException {
        Transport transport = session.getTransport("smtp");
        transport.connect(
                server.host(),
                server.port(),
                server.login().map(AdapterConfig.Smtp.Login::user).orElse(null),
                server.login().map(this::password).orElse(null));
        return transport;
    }

    private String password(AdapterConfig.Smtp.Login login) {
        Path file = folder.resolve(login.passwordFile());
        try {
            return Files.readString(file).lines().findFirst().orElse("");
        } catch (IOException e) {
            throw new UnavailableException(
                    "The mail server's password cannot be read from " + file
                            + ". Check mail.smtp.passwordFile, and who may read that file.",
                    e);
        }
    }

    /** The server refused the recipient or the text, and not the sender or the connection. */
    private static boolean isFaultOfOneLetter(MessagingException failure) {
        return failure.getNextException() instanceof SMTPAddressFailedException
                || (failure instanceof SMTPSendFailedException refusal
                        && refusal.getCommand().equals(".")
                        && refusal.getReturnCode() >= 500);
    }

    private String describe(MessagingException failure) {
        String reasons = Stream.<Throwable>iterate(failure, Objects::nonNull, Throwable::getCause)
                .map(Throwable::getMessage)
                .filter(Objects::nonNull)
                .map(text -> Text.oneLine(text).strip())
                .distinct()
                .limit(2)
                .collect(joining(": "));
        return "The mail server " + server.host() + ":" + server.port() + " failed: " + reasons + ". Check mail.smtp.";
    }
}
