package hpcbudget.formats.table;

import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.input.FileContent;
import hpcbudget.formats.input.InputFile;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The rows of a file that have something in them. They are parsed afresh at each reading, so that a long file needs little memory. */
public final class Sheet {
    /** How many rows are looked at to find the delimiter and the header. */
    static final int TOP_ROWS = 200;

    /** How the file was saved, which is a clue to how its numbers and dates are written. */
    public enum Kind {
        COMMAS,
        SPACES,
        OTHER_TEXT,
        WORKBOOK,
        WORKBOOK_1904
    }

    /** Gives the visitor each row that is not empty, for as long as it returns true. */
    interface Source {
        void scan(Predicate<Row> visitor);
    }

    private final String file;
    private final Kind kind;
    private final Source source;
    private final List<Row> top = new ArrayList<>();

    /** A header may start with a column called {@code #}, which on any other row would start a comment. */
    Sheet(String file, Kind kind, Source source, Predicate<Row> isHeader) {
        this.file = file;
        this.kind = kind;
        this.source = visitor -> source.scan(
                row -> !(row.hasContent() || (row.cell(0).equals("#") && isHeader.test(row))) || visitor.test(row));
        this.source.scan(row -> top.add(row) && top.size() < TOP_ROWS);
    }

    /**
     * Reads text or xlsx.
     *
     * @param isHeader recognises the header, which tells the right delimiter or worksheet from the wrong ones
     */
    public static Sheet read(InputFile file, SizeLimit limit, Predicate<Row> isHeader) {
        FileContent content = file.content(limit.bytes);
        if (content.startsWith(0xd0, 0xcf, 0x11, 0xe0)) {
            throw new BadInputException(file.name()
                    + ": it is an old or password-protected Excel file; save it as xlsx or CSV, with no password");
        }
        if (content.startsWith(0x1f, 0x8b)) {
            throw new BadInputException(file.name() + ": it is gzipped; unpack it with gunzip");
        }
        return content.startsWith('P', 'K', 3, 4)
                ? Workbook.read(content, limit, isHeader)
                : DelimitedText.read(content, limit, isHeader);
    }

    public String file() {
        return file;
    }

    public Kind kind() {
        return kind;
    }

    /** The first rows, among which are the titles and the header. */
    public List<Row> top() {
        return Collections.unmodifiableList(top);
    }

    /** For a file that has several records on a line: each row is replaced by those that the function makes of it. */
    public Sheet reshaped(Supplier<Function<Row, List<Row>>> reshaper) {
        return new Sheet(
                file,
                kind,
                visitor -> {
                    Function<Row, List<Row>> reshape = reshaper.get();
                    source.scan(row -> reshape.apply(row).stream().allMatch(visitor));
                },
                row -> false);
    }

    public BadInputException error(Row row, String causeAndRemedy) {
        return new BadInputException(file, row.line(), causeAndRemedy);
    }

    void forEachBelow(Row header, Consumer<Row> action) {
        source.scan(row -> {
            if (row.line() > header.line()) {
                action.accept(row);
            }
            return true;
        });
    }
}
