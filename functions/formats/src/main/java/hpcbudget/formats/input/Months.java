package hpcbudget.formats.input;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import java.time.YearMonth;

/** A month as a person names it to a command or to the portal. */
public final class Months {
    private Months() {}

    /** The field is the option or the parameter that an error names. */
    public static YearMonth parse(String field, String text) {
        if (!text.matches("20\\d\\d-(0[1-9]|1[0-2])")) {
            throw new BadInputException(field + ": " + Text.quote(text) + " is not a month; write it as in 2025-03");
        }
        return YearMonth.parse(text);
    }
}
