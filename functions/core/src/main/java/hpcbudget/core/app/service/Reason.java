package hpcbudget.core.app.service;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;

/** Why something is done, for the record. */
public record Reason(String text) {
    public Reason {
        if (text.isBlank() || text.length() > 500 || !Text.oneLine(text).equals(text)) {
            throw new BadInputException("--reason: give one line of up to 500 characters");
        }
    }
}
