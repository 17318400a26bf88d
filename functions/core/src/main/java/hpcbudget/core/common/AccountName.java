package hpcbudget.core.common;

import java.util.Locale;
import java.util.regex.Pattern;

/** A Slurm account that is safe to change: its name can be neither a list nor an option, and it is not root. */
public record AccountName(String name) {
    private static final Pattern SAFE = Pattern.compile("[a-z0-9_][a-z0-9_.-]{0,63}");

    public AccountName {
        name = name.toLowerCase(Locale.ROOT);
        if (name.equals("root")) {
            throw new IllegalArgumentException(
                    "the Slurm account root is above all others, so a limit on it would bind every group");
        }
        if (!SAFE.matcher(name).matches()) {
            throw new IllegalArgumentException(Text.quote(name)
                    + " cannot be a Slurm account, which takes up to 64 letters, digits, '_', '.' and '-'");
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
