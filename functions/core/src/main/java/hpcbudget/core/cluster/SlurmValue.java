package hpcbudget.core.cluster;

import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What a {@link SlurmTarget} holds, as Slurm prints it. It is text because Slurm's limits can pass the range of a {@code long}. */
public record SlurmValue(String text) {
    public static final SlurmValue UNSET = new SlurmValue("");
    public static final SlurmValue PRESENT = new SlurmValue("present");

    private static final Pattern PLAIN_NAME = Pattern.compile("|[a-z0-9_][a-z0-9_.-]{0,63}");

    public static SlurmValue of(long limit) {
        if (limit < 0) {
            throw new IllegalArgumentException("Slurm reads a negative limit as no limit");
        }
        return new SlurmValue(Long.toString(limit));
    }

    /** As a limit. No limit is the largest, and so is a value that is no number. */
    public long limit() {
        return text.isEmpty() || text.length() > 18 || !text.chars().allMatch(Character::isDigit)
                ? Long.MAX_VALUE
                : Long.parseLong(text);
    }

    @Override
    public String toString() {
        return text.isEmpty() ? "none" : text;
    }

    /** For a name or a list of names: whether the head node would pass each to Slurm's commands. */
    public boolean hasPlainNames() {
        return Stream.of(text.split("[,/]", -1)).allMatch(PLAIN_NAME.asMatchPredicate());
    }
}
