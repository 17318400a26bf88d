package hpcbudget.core.common;

import java.time.LocalDate;

/** Tells whether what a derived record was made from has changed. It is no defence against a change that is meant to go unseen. */
public final class Checksum {
    private static final long MULTIPLIER = 0x9E3779B97F4A7C15L;

    private long value = 1;

    public Checksum add(long number) {
        long mixed = (value ^ number) * MULTIPLIER;
        value = (mixed ^ (mixed >>> 32)) + 1;
        return this;
    }

    public Checksum add(String text) {
        for (int index = 0; index < text.length(); index++) {
            add(text.charAt(index));
        }
        return add(text.length());
    }

    public Checksum add(LocalDate day) {
        return add(day.toEpochDay());
    }

    public Checksum add(Money amount) {
        return add(amount.micros());
    }

    public long value() {
        return value;
    }
}
