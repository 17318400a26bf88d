package hpcbudget.slurm.sacct;

import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** How a dump's lines are cut into cells. */
interface Layout {
    Headings headings();

    /** The cells of the record that starts with this line, reading on if it has line breaks in it; nothing if it is no record. */
    Optional<List<String>> cells(String line, Lines rest) throws IOException;

    /** Whether {@code sacct} cut this cell short. */
    boolean truncated(int position, String cell);
}
