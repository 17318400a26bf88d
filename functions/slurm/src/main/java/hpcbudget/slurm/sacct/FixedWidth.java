package hpcbudget.slurm.sacct;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The default output of {@code sacct}, in which a line of dashes under the header gives the widths. */
final class FixedWidth implements Layout {
    private static final Pattern DASHES = Pattern.compile("-+");

    private final List<MatchResult> spans;

    FixedWidth(String ruler) {
        this.spans = DASHES.matcher(ruler).results().toList();
    }

    int width() {
        return spans.size();
    }

    /** {@code sacct} pads to a number of bytes, and a person who lines the table up again pads to a number of characters. */
    @Override
    public boolean cut(char[] text, int from, int to, Row into) {
        return cut(text, from, to, into, true) || cut(text, from, to, into, false);
    }

    @Override
    public String mismatch(Row row) {
        return "it does not line up with the header; save the dump with -P: " + Headings.COMMAND;
    }

    private boolean cut(char[] text, int from, int to, Row into, boolean inBytes) {
        into.clear(text);
        boolean aligned = true;
        int index = from;
        int column = 0;
        for (MatchResult span : spans) {
            int start = index;
            while (index < to && column < span.end()) {
                column += inBytes ? bytesOf(text[index]) : 1;
                index++;
            }
            aligned &= index == to || text[index] == ' ';
            into.add(start, index);
        }
        return aligned;
    }

    /** In UTF-8. The replacement character stands for the first byte of a letter that was cut in two. */
    private static int bytesOf(char character) {
        return character < 0x80 || character == '\uFFFD'
                ? 1
                : character < 0x800 || Character.isSurrogate(character) ? 2 : 3;
    }
}
