package hpcbudget.core.app.portal;

import hpcbudget.core.app.access.Credential;
import hpcbudget.core.app.access.CredentialRepository;
import hpcbudget.core.app.service.NotFoundException;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Text;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** Issues and checks the secrets by which people are known: a session's in a cookie, and a token's in a header. */
public record CredentialService(CredentialRepository credentials, Secrets secrets, InstantSource clock) {
    public static final Duration SESSION = Duration.ofHours(12);
    public static final int USUAL_TOKEN_DAYS = 90;
    public static final int MAX_TOKEN_DAYS = 366;
    public static final int MAX_TOKENS = 20;

    /** The secret is known only now. */
    public record Issued(String secret, Credential credential) {}

    public Issued session(EmailAddress person) {
        return issue(Credential.Kind.SESSION, person, "", SESSION);
    }

    public Issued token(EmailAddress person, String label, long days) {
        if (days < 1 || days > MAX_TOKEN_DAYS) {
            throw new BadInputException(
                    "--days: a token lasts 1 to " + MAX_TOKEN_DAYS + " days; give a number in that range");
        }
        if (tokens(person).size() >= MAX_TOKENS) {
            throw new BadInputException(person + " has " + MAX_TOKENS + " tokens, which is the most; revoke one first");
        }
        return issue(Credential.Kind.TOKEN, person, label, Duration.ofDays(days));
    }

    public Optional<Credential> check(Credential.Kind kind, String secret) {
        return credentials.valid(secrets.hash(secret), clock.instant()).filter(credential -> credential.kind() == kind);
    }

    public List<Credential> tokens(EmailAddress person) {
        return credentials.valid(person, clock.instant()).stream()
                .filter(credential -> credential.kind() == Credential.Kind.TOKEN)
                .toList();
    }

    public Credential revokeToken(EmailAddress person, String id) {
        Credential token = tokens(person).stream()
                .filter(each -> each.id().equals(id))
                .findFirst()
                .orElseThrow(() -> new NotFoundException(
                        person + " has no token " + Text.quote(id) + "; it may have expired or been revoked already"));
        credentials.revoke(token);
        return token;
    }

    public void signOut(Credential session) {
        credentials.revoke(session);
    }

    private Issued issue(Credential.Kind kind, EmailAddress person, String label, Duration life) {
        String secret = "hpcb_" + secrets.random();
        Instant now = clock.instant().truncatedTo(ChronoUnit.SECONDS);
        Credential credential = new Credential(secrets.hash(secret), kind, person, label, now, now.plus(life));
        credentials.add(credential);
        return new Issued(secret, credential);
    }
}
