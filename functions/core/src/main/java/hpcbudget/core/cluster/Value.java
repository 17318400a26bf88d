package hpcbudget.core.cluster;

/** What a {@link Target} holds, as Slurm prints it. It is text because Slurm's limits can pass the range of a {@code long}. */
public record Value(String text) {
    public static final Value UNSET = new Value("");

    public static Value of(long limit) {
        if (limit < 0) {
            throw new IllegalArgumentException("Slurm reads a negative limit as no limit");
        }
        return new Value(Long.toString(limit));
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
}
