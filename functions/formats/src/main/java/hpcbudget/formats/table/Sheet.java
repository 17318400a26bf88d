package hpcbudget.formats.table;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.formats.input.InputFile;
import java.util.List;
import java.util.function.Predicate;

/** The rows of a file that have something in them. */
public record Sheet(Kind kind, List<Row> rows) {
    static final int MAX_ROWS = 500_000;

    /** How the file was saved, which is a clue to how its numbers are written. */
    public enum Kind {
        COMMAS,
        SPACES,
        OTHER_TEXT,
        WORKBOOK
    }

    /**
     * Reads text or xlsx.
     *
     * @param isHeader recognises the header, which tells the right delimiter or worksheet from the wrong ones
     */
    public static Sheet read(InputFile file, Predicate<Row> isHeader) {
        if (file.startsWith(0xd0, 0xcf, 0x11, 0xe0)) {
            throw new BadInputException(file.name()
                    + ": it is an old or password-protected Excel file; save it as xlsx or CSV, with no password");
        }
        return file.startsWith('P', 'K', 3, 4) ? Workbook.read(file, isHeader) : DelimitedText.read(file, isHeader);
    }

    static BadInputException tooLong(InputFile file) {
        return new BadInputException(file.name() + ": it has more than " + Text.count(MAX_ROWS, "row")
                + "; check that it is the right file");
    }
}
