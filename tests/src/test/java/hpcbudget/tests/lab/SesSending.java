package hpcbudget.tests.lab;

import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.LockSupport;

/** SES as a busy sender meets it: it takes time to answer, and refuses letters beyond the account's rate or its quota for the day. */
public final class SesSending {
    final int perSecond;
    private final Duration latency;
    private final List<String> recipients = new ArrayList<>();
    private final AtomicInteger unanswered = new AtomicInteger();
    private final AtomicInteger mostUnanswered = new AtomicInteger();
    private double allowance;
    private long counted = System.nanoTime();
    private long firstAccepted;
    private int throttled;
    private int dailyQuota = Integer.MAX_VALUE;

    SesSending(int perSecond, Duration latency) {
        this.perSecond = perSecond;
        this.latency = latency;
        this.allowance = perSecond;
    }

    public synchronized void dailyQuota(int letters) {
        dailyQuota = letters;
    }

    /** Of the letters that were accepted, in order. */
    public synchronized List<String> recipients() {
        return List.copyOf(recipients);
    }

    /** How many requests were refused for coming too fast. */
    public synchronized int throttled() {
        return throttled;
    }

    /** From the first letter that was accepted to the last request. */
    public synchronized double seconds() {
        return (counted - firstAccepted) / 1e9;
    }

    public int mostAtOnce() {
        return mostUnanswered.get();
    }

    void send(String to) {
        accept(to);
        mostUnanswered.accumulateAndGet(unanswered.incrementAndGet(), Math::max);
        LockSupport.parkNanos(latency.toNanos());
        unanswered.decrementAndGet();
    }

    /** SES allows a short burst above the rate, and does not say how short. Here it is one second's worth. */
    private synchronized void accept(String to) {
        long now = System.nanoTime();
        allowance = Math.min(perSecond, allowance + (now - counted) / 1e9 * perSecond);
        counted = now;
        if (recipients.size() >= dailyQuota) {
            throw new JsonHttp.Refusal("Throttling", "Daily message quota exceeded.");
        }
        if (allowance < 1) {
            throttled++;
            throw new JsonHttp.Refusal("Throttling", "Maximum sending rate exceeded.");
        }
        allowance--;
        if (recipients.isEmpty()) {
            firstAccepted = now;
        }
        recipients.add(to);
    }
}
