package hpcbudget.portal.route;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;

/**
 * A value that a route takes. The API's description and the pages' forms are both made from it.
 *
 * @param choices the only values allowed, if there are any
 */
public record Parameter(String name, String label, Type type, boolean required, List<String> choices) {
    public static final int MAX_LENGTH = 500;

    public enum Type {
        TEXT,
        AMOUNT,
        COUNT,
        DATE
    }

    public static Parameter text(String name, String label) {
        return new Parameter(name, label, Type.TEXT, true, List.of());
    }

    public static Parameter amount(String name, String label) {
        return new Parameter(name, label, Type.AMOUNT, true, List.of());
    }

    public static Parameter count(String name, String label) {
        return new Parameter(name, label, Type.COUNT, true, List.of());
    }

    public static Parameter date(String name, String label) {
        return new Parameter(name, label, Type.DATE, true, List.of());
    }

    public static Parameter choice(String name, String label, String... choices) {
        return new Parameter(name, label, Type.TEXT, true, List.of(choices));
    }

    public Parameter optional() {
        return new Parameter(name, label, type, false, choices);
    }

    public Parameter among(List<String> only) {
        return new Parameter(name, label, type, required, only);
    }

    public Parameter labelled(String other) {
        return new Parameter(name, other, type, required, choices);
    }

    /** @param value empty if none was given */
    void check(String value) {
        if (value.isEmpty()) {
            refuseIf(required, "it is missing; fill it in");
            return;
        }
        refuseIf(
                value.length() > MAX_LENGTH || value.chars().anyMatch(Character::isISOControl),
                "give one line of at most " + MAX_LENGTH + " characters");
        refuseIf(
                !choices.isEmpty() && !choices.contains(value),
                Text.quote(value) + " is not known; give one of " + Text.list(choices));
        refuseIf(
                type == Type.AMOUNT && !value.matches("\\d{1,9}([.]\\d{1,6})?"),
                Text.quote(value) + " is not an amount; write it as in 1250.50");
        refuseIf(
                type == Type.COUNT && !value.matches("\\d{1,7}"),
                Text.quote(value) + " is not a whole number; write it as in 12");
        refuseIf(type == Type.DATE && !isDate(value), Text.quote(value) + " is not a date; write it as in 2025-03-31");
    }

    private static boolean isDate(String value) {
        try {
            return LocalDate.parse(value).getYear() / 100 == 20;
        } catch (DateTimeParseException e) {
            return false;
        }
    }

    private void refuseIf(boolean wrong, String causeAndRemedy) {
        if (wrong) {
            throw new BadInputException(name + ": " + causeAndRemedy);
        }
    }
}
