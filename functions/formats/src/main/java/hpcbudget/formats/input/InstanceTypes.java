package hpcbudget.formats.input;

import hpcbudget.core.common.Text;
import java.util.Locale;
import java.util.regex.Pattern;

/** The spelling of EC2's instance types. */
public final class InstanceTypes {
    private static final Pattern FORM = Pattern.compile("[a-z][a-z0-9-]*\\.[a-z0-9-]+");

    private InstanceTypes() {}

    public static String parse(String text) {
        String type = text.toLowerCase(Locale.ROOT);
        if (!FORM.matcher(type).matches()) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " is not an instance type; write one such as r5.large");
        }
        return type;
    }
}
