package hpcbudget.cli.terminal;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import java.nio.file.Path;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** Checks of the options that several commands share. */
public final class OptionChecks {
    private OptionChecks() {}

    /** The days of {@code --from} and {@code --to}, both included. */
    public static DateRange days(LocalDate from, LocalDate to) {
        DateRange days = new DateRange(from, to);
        if (days.length() == 0) {
            throw new BadInputException("--from " + from + " is after " + to + "; swap or correct the dates");
        }
        return days;
    }

    /** For an {@code --out} that takes a table. */
    public static void requireCsvOrXlsx(@Nullable Path out) {
        if (out != null && !out.toString().matches(".*\\.(csv|xlsx)")) {
            throw new BadInputException("--out: name a file that ends in .csv or .xlsx");
        }
    }
}
