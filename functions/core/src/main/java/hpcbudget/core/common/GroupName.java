package hpcbudget.core.common;

import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A group's name, which is also its tag value. It keeps its spelling, and matches without regard to case. */
public final class GroupName implements Comparable<GroupName> {
    /** The longest value that an AWS tag can have. */
    private static final int MAX_LENGTH = 256;

    private final String text;
    private final String folded;

    public GroupName(String text) {
        if (text.isBlank() || text.length() > MAX_LENGTH || text.chars().anyMatch(Character::isISOControl)) {
            throw new IllegalArgumentException("a group's name needs 1 to " + MAX_LENGTH + " characters, on one line");
        }
        this.text = text;
        this.folded = fold(text);
    }

    /** The form in which names are compared. */
    public static String fold(String text) {
        return text.strip().toLowerCase(Locale.ROOT);
    }

    public String folded() {
        return folded;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GroupName name && folded.equals(name.folded);
    }

    @Override
    public int hashCode() {
        return folded.hashCode();
    }

    @Override
    public int compareTo(GroupName other) {
        return folded.compareTo(other.folded);
    }

    @Override
    public String toString() {
        return text;
    }
}
