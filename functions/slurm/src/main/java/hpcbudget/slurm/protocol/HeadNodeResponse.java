package hpcbudget.slurm.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.common.UnavailableException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.time.DateTimeException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the head-node script printed: sections that each state their length, then an end. Anything less is refused whole. */
public final class HeadNodeResponse {
    private static final Pattern HEADING = Pattern.compile("([a-z-]+) (\\d{1,9})");

    /** Slurm prints a name as it is, even if it has the character between fields, or a line break. These stand in for them. */
    private static final char BAR = '¦';

    private static final char LINE_BREAK = '¶';

    private final Map<String, byte[]> sections = new HashMap<>();
    private final Set<String> unreadable = new LinkedHashSet<>();
    private final List<String> namesWithBars;

    public HeadNodeResponse(byte[] bytes) {
        ByteBuffer rest = ByteBuffer.wrap(bytes);
        if (!nextLine(rest).equals(HeadNodeRequests.PROTOCOL)) {
            throw damaged("it does not start as expected");
        }
        for (String line = nextLine(rest); !line.equals("end"); line = nextLine(rest)) {
            Matcher heading = HEADING.matcher(line);
            if (!heading.matches() || Integer.parseInt(heading.group(2)) > rest.remaining()) {
                throw damaged("it is cut off");
            }
            byte[] section = new byte[Integer.parseInt(heading.group(2))];
            rest.get(section);
            sections.put(heading.group(1), section);
        }
        namesWithBars = linesIfAny("odd-names")
                .sorted(comparing(String::length).reversed())
                .toList();
    }

    public boolean has(String section) {
        return sections.containsKey(section);
    }

    public InputStream bytes(String section) {
        return new ByteArrayInputStream(section(section));
    }

    public Stream<String> lines(String section) {
        return new String(section(section), UTF_8).lines().filter(line -> !line.isBlank());
    }

    /** For a section that the script may leave out. */
    Stream<String> linesIfAny(String section) {
        return has(section) ? lines(section) : Stream.empty();
    }

    /** The lines of a section of {@code sacctmgr -P} output that have exactly that many fields. Any other is noted as unreadable. */
    Stream<List<String>> rows(String section, int fields) {
        List<List<String>> rows = new ArrayList<>();
        Deque<String> lines = lines(section).collect(toCollection(ArrayDeque::new));
        while (!lines.isEmpty()) {
            String line = lines.remove();
            while (count(line) < fields && !lines.isEmpty() && count(line + lines.element()) <= fields) {
                line += LINE_BREAK + lines.remove();
            }
            List<String> row = List.of(withPlainNames(line, fields).split("\\|", -1));
            if (row.size() == fields) {
                rows.add(row);
            } else {
                unreadable.add(line);
            }
        }
        return rows.stream();
    }

    Stream<List<String>> rowsIfAny(String section, int fields) {
        return has(section) ? rows(section, fields) : Stream.empty();
    }

    /** Reads one record. If that fails, the record is noted as unreadable, so that it stops no other. */
    <R, T> Function<R, Stream<T>> orUnreadable(Function<R, T> reader) {
        return record -> {
            try {
                return Stream.of(reader.apply(record));
            } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
                unreadable.add(String.valueOf(record));
                return Stream.empty();
            }
        };
    }

    /** What has been found unreadable so far. */
    List<String> unreadable() {
        return List.copyOf(unreadable);
    }

    /** The line with no bar inside a name, as far as that leaves it enough fields. */
    String withPlainNames(String line, int fields) {
        String plain = line;
        for (String name : namesWithBars) {
            // sshare indents an account by its depth.
            String changed = plain.replaceAll(
                    "(?<=^|[|, ])" + Pattern.quote(name) + "(?=[|,]|$)",
                    Matcher.quoteReplacement(name.replace('|', BAR)));
            plain = count(changed) >= fields ? changed : plain;
        }
        return plain;
    }

    static int count(String line) {
        return (int) line.chars().filter(character -> character == '|').count() + 1;
    }

    /** For a section whose last field is free text. A line that is too short is the rest of the text before it. */
    Stream<List<String>> rowsEndingInText(String section, int fields) {
        return lines(section)
                .map(line -> List.of(withPlainNames(line, fields).split("\\|", fields)))
                .filter(row -> row.size() == fields);
    }

    Pairs config() {
        return new Pairs(lines("config").collect(joining("\n")), "\n");
    }

    Stream<Pairs> partitions() {
        return records("partitions", "PartitionName=");
    }

    Stream<Pairs> nodes() {
        return records("nodes", "NodeName=");
    }

    public static UnavailableException damaged(String how) {
        return new UnavailableException("The head node's answer cannot be used: " + how + ".");
    }

    private Stream<Pairs> records(String section, String start) {
        return lines(section).filter(line -> line.startsWith(start)).map(line -> new Pairs(line, " "));
    }

    private byte[] section(String name) {
        return Optional.ofNullable(sections.get(name)).orElseThrow(() -> damaged("it lacks the section " + name));
    }

    private static String nextLine(ByteBuffer rest) {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        while (rest.hasRemaining()) {
            byte next = rest.get();
            if (next == '\n') {
                return line.toString(UTF_8);
            }
            line.write(next);
        }
        throw damaged("it is cut off");
    }
}
