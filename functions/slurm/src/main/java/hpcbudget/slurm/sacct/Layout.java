package hpcbudget.slurm.sacct;

/** How a dump's lines are cut into cells. */
interface Layout {
    /** Fills the row, and says whether that gave one cell for each column. */
    boolean cut(char[] text, int from, int to, Row into);

    default boolean cut(String text, Row into) {
        return cut(text.toCharArray(), 0, text.length(), into);
    }

    /** What stands between cells. It is empty where they are padded to a width, at which {@code sacct} also cuts them short. */
    default String delimiter() {
        return "";
    }

    /** Why a row that was cut so does not have one cell for each column, and what to do. */
    String mismatch(Row row);
}
