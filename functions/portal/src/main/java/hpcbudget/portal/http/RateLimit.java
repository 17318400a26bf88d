package hpcbudget.portal.http;

import hpcbudget.core.common.EmailAddress;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;

/** Counts each person's requests in the present minute. */
public final class RateLimit {
    public static final int PER_MINUTE = 300;

    private final Map<EmailAddress, Integer> counts = new HashMap<>();
    private long minute;

    public synchronized void count(EmailAddress person, Instant now) {
        if (now.getEpochSecond() / 60 != minute) {
            minute = now.getEpochSecond() / 60;
            counts.clear();
        }
        if (counts.merge(person, 1, Integer::sum) > PER_MINUTE) {
            throw new HttpException(
                    429, "One person may make " + PER_MINUTE + " requests a minute. Try again in a minute.");
        }
    }
}
