package hpcbudget.core.common;

import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One bare address, in the ASCII form that SES accepts. */
public record EmailAddress(String text) {
    private static final Pattern FORM = Pattern.compile(
            "[a-z0-9_%+'=/&#-]++(\\.[a-z0-9_%+'=/&#-]++)*+@[a-z0-9-]++(\\.[a-z0-9-]++)++", Pattern.CASE_INSENSITIVE);

    public EmailAddress {
        if (text.length() > 254 || !FORM.matcher(text).matches()) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not a mail address of the form name@example.org, in ASCII");
        }
    }

    public String domain() {
        return text.substring(text.indexOf('@') + 1);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof EmailAddress address && text.equalsIgnoreCase(address.text);
    }

    @Override
    public int hashCode() {
        return text.toLowerCase(Locale.ROOT).hashCode();
    }

    @Override
    public String toString() {
        return text;
    }
}
