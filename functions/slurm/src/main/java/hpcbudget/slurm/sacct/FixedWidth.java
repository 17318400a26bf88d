package hpcbudget.slurm.sacct;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.List;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The default output of {@code sacct}, in which a line of dashes gives the widths, in bytes. */
final class FixedWidth implements Layout {
    private static final Pattern DASHES = Pattern.compile("-+");

    private final List<MatchResult> spans;
    private final Headings headings;

    FixedWidth(String header, String ruler) {
        this.spans = DASHES.matcher(ruler).results().toList();
        this.headings = new Headings(cut(header));
    }

    static boolean isRuler(String line) {
        return line.startsWith("-") && line.chars().allMatch(character -> character == '-' || character == ' ');
    }

    @Override
    public Headings headings() {
        return headings;
    }

    @Override
    public Optional<List<String>> cells(String line, Lines rest) {
        byte[] bytes = line.getBytes(UTF_8);
        if (spans.stream().anyMatch(span -> span.end() < bytes.length && bytes[span.end()] != ' ')) {
            throw rest.error(
                    rest.number(), "it does not line up with the header; save the dump with -P: " + Headings.COMMAND);
        }
        return Optional.of(cut(line));
    }

    @Override
    public boolean truncated(int position, String cell) {
        return cell.endsWith("+");
    }

    private List<String> cut(String line) {
        byte[] bytes = line.getBytes(UTF_8);
        return spans.stream()
                .map(span -> span.start() >= bytes.length
                        ? ""
                        : new String(bytes, span.start(), Math.min(span.end(), bytes.length) - span.start(), UTF_8)
                                .strip())
                .toList();
    }
}
