package hpcbudget.formats.table;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.formats.input.InputFile;

/** How large a table may be. A workbook has limits of its own, because it is packed. */
public enum SizeLimit {
    /** A row for each group, fund or person. */
    LIST(InputFile.MAX_BYTES, 500_000, InputFile.MAX_BYTES, 50_000_000),
    /** A row for each day or machine, over years. */
    RECORD(500_000_000, 10_000_000, 50_000_000, 300_000_000);

    final int bytes;
    final int rows;
    final int workbookBytes;
    final int unpackedBytes;

    SizeLimit(int bytes, int rows, int workbookBytes, int unpackedBytes) {
        this.bytes = bytes;
        this.rows = rows;
        this.workbookBytes = workbookBytes;
        this.unpackedBytes = unpackedBytes;
    }

    void requireRow(String file, long line) {
        if (line > rows) {
            throw new BadInputException(file + ": it has more than " + Text.count(rows, "row")
                    + "; check that it is the right file, and remove what is no longer needed");
        }
    }
}
