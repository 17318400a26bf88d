package hpcbudget.slurm.sacct;

import hpcbudget.core.common.Text;
import java.util.List;
import java.util.Optional;

/** Shares out the pieces of a record that has more delimiters than columns. The extra ones belong to free-text columns, in such a way that every other cell has the shape of its column. */
final class CellPlacement {
    private final Row row;
    private final List<String> pieces;
    private final Headings headings;
    private final boolean commas;
    private final int surplus;

    /** Whether the rest of the record can be placed, when a column is reached with so many extra pieces used. */
    private final boolean[][] possible;

    private CellPlacement(Row row, Headings headings, String delimiter) {
        this.row = row;
        this.pieces = row.texts();
        this.headings = headings;
        this.commas = delimiter.equals(",");
        this.surplus = row.size() - headings.size();
        this.possible = new boolean[headings.size() + 1][surplus + 2];
        possible[headings.size()][surplus] = true;
        for (int column = headings.size() - 1; column >= 0; column--) {
            for (int used = surplus; used >= 0; used--) {
                possible[column][used] = (possible[column + 1][used] || canTakeMore(column, used))
                        && fits(headings.shape(column), pieces.get(column + used));
            }
        }
    }

    /** Nothing if there is no way to place them. */
    static Optional<CellPlacement> of(Row row, Headings headings, String delimiter) {
        if (row.size() < headings.size()) {
            return Optional.empty();
        }
        CellPlacement placement = new CellPlacement(row, headings, delimiter);
        if (!placement.possible[0][0]) {
            row.trimTo(headings.size());
            placement = new CellPlacement(row, headings, delimiter);
        }
        return Optional.of(placement).filter(found -> found.possible[0][0]);
    }

    /** The row with one cell for each column.
     *
     * @throws IllegalArgumentException if the ways disagree on a cell that is read
     */
    Row row() {
        int[] early = usedBefore(true);
        int[] late = usedBefore(false);
        for (Column column : headings.known()) {
            List<String> one = cell(headings.position(column), early);
            List<String> other = cell(headings.position(column), late);
            if (!one.equals(other)) {
                throw new IllegalArgumentException(
                        "a job's name or comment has the delimiter in it, so its " + column + " could be "
                                + Text.quote(String.join(",", one)) + " or " + Text.quote(String.join(",", other)));
            }
        }
        for (int column = 0; column < headings.size(); column++) {
            row.join(column, early[column + 1] - early[column]);
        }
        return row;
    }

    /** For each column, how many extra pieces those before it took. Every other way lies between the earliest and the latest. */
    private int[] usedBefore(boolean asEarlyAsPossible) {
        int[] before = new int[headings.size() + 1];
        for (int column = 0; column < headings.size(); column++) {
            int used = before[column];
            while (canTakeMore(column, used) && (asEarlyAsPossible || !possible[column + 1][used])) {
                used++;
            }
            before[column + 1] = used;
        }
        return before;
    }

    /** Only {@code sacct} itself leaves extra delimiters in a record: pandas and spreadsheets, which empty some cells, quote them. */
    private boolean fits(CellShape shape, String piece) {
        return shape.fits(piece) && !(surplus > 0 && piece.isEmpty() && shape.isAlwaysFilled());
    }

    private boolean canTakeMore(int column, int used) {
        CellShape shape = headings.shape(column);
        return possible[column][used + 1]
                && (shape == CellShape.FREE_TEXT
                        || (shape == CellShape.LIST
                                && commas
                                && isSameList(pieces.get(column + used), pieces.get(column + used + 1))));
    }

    private static boolean isSameList(String item, String next) {
        return !item.isEmpty()
                && !next.isEmpty()
                && Character.isLetter(item.charAt(0))
                && Character.isLetter(next.charAt(0));
    }

    private List<String> cell(int column, int[] usedBefore) {
        return pieces.subList(column + usedBefore[column], column + usedBefore[column + 1] + 1);
    }
}
