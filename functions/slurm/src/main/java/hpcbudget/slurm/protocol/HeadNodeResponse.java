package hpcbudget.slurm.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** What the head-node script printed: sections that each state their length, then an end. Anything less is refused whole. */
public final class HeadNodeResponse {
    private static final Pattern HEADING = Pattern.compile("([a-z-]+) (\\d{1,9})");

    private final Map<String, byte[]> sections = new HashMap<>();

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

    /** The lines of a section of {@code sacctmgr -P} output, each with exactly that many fields. */
    Stream<List<String>> rows(String section, int fields) {
        return lines(section).map(line -> {
            List<String> row = List.of(line.split("\\|", -1));
            if (row.size() != fields) {
                throw damaged("the line " + Text.quote(line) + " of its " + section + " has " + row.size()
                        + " fields, not " + fields);
            }
            return row;
        });
    }

    /** For a section whose last field is free text. A line that is too short is the rest of the text before it. */
    Stream<List<String>> rowsEndingInText(String section, int fields) {
        return lines(section).map(line -> List.of(line.split("\\|", fields))).filter(row -> row.size() == fields);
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
