package hpcbudget.tests.golden;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import hpcbudget.tests.lab.Mail;
import hpcbudget.tests.lab.Shell;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.InstantSource;
import java.time.YearMonth;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Runs commands in a folder at a time that the test sets, and writes down what they print and leave, a file to a medium. */
final class Transcripts implements InstantSource {
    private static final Pattern RANDOM_UUID =
            Pattern.compile("[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[0-9a-f]{4}-[0-9a-f]{12}");

    /** Of each kind of record or export, about this many characters are kept whole. The rest are kept as digests. */
    private static final int WHOLE_PER_KIND = 2_000;

    private final Path folder;
    private final Map<String, String> environment = new HashMap<>(Map.of("SUDO_USER", "operator"));
    private final Product product;
    private final Map<String, StringBuilder> texts = new TreeMap<>();
    private final Map<String, String> titlesByBody = new HashMap<>();
    private final Map<String, Integer> keptWhole = new HashMap<>();
    private volatile Instant now;

    Transcripts(Path folder, String now) {
        this.folder = folder;
        this.product = new Product(folder, environment, this);
        this.now = Instant.parse(now);
    }

    @Override
    public Instant instant() {
        return now;
    }

    void at(String time) {
        now = Instant.parse(time);
    }

    void setVariable(String name, String value) {
        environment.put(name, value);
    }

    Path path(String name) {
        return folder.resolve(name);
    }

    void write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        Shell.write(folder.resolve(name), text);
    }

    Shell.Result unrecorded(String command) {
        return product.run(InputStream.nullInputStream(), command.split(" ", -1));
    }

    /**
     * Runs a command for each line, split at spaces. One that ends in {@code [--json]} is run without that option and then
     * with it. One that starts with {@code #} has its standard output kept as a digest.
     */
    void run(String script) throws IOException {
        for (String line : script.lines().toList()) {
            if (line.endsWith(" [--json]")) {
                run(line.replace(" [--json]", ""));
                run(line.replace("[--json]", "--json"));
            } else {
                runOne(line.replaceFirst("^# ", ""), line.startsWith("# "));
            }
        }
    }

    private void runOne(String command, boolean digest) throws IOException {
        String[] redirected = command.split(" < ", 2);
        byte[] input = redirected.length == 1 ? new byte[0] : Files.readAllBytes(folder.resolve(redirected[1]));
        Shell.Result result = product.run(new ByteArrayInputStream(input), redirected[0].split(" ", -1));
        String medium = command.contains("--help")
                ? "help"
                : result.status() == 2
                        ? "bad-input"
                        : command.contains("--json") ? "json" : command.matches("history.*|.*--csv.*") ? "csv" : "text";
        String title = "hpcbudget " + command + " (" + now + ")";
        String out = digest ? Golden.digest(normal(result.out())) : once(medium, title, result.out());
        String err = result.err().isEmpty() ? "" : "--- stderr\n" + once(medium, title, result.err());
        add(medium, title, out + err + "--- exit " + result.status() + "\n");
    }

    /** Every name, header and text; and the HTML, whole for the first letter with each set of tags. */
    void mails(String outbox) throws IOException {
        Set<String> layouts = new HashSet<>();
        for (Path file : Golden.files(folder.resolve(outbox))) {
            String name = file.getFileName().toString();
            String raw = Shell.read(file);
            if (!name.endsWith(".eml")) {
                add("mail", name, Golden.digest(normal(raw)));
                continue;
            }
            Mail mail = Mail.parse(raw);
            String headers = raw.lines()
                    .takeWhile(line -> !line.isEmpty())
                    .filter(line -> line.matches("(From|To|Date|Auto-Submitted): .*"))
                    .collect(joining("\n"));
            String html = mail.html().replace("\r\n", "\n");
            String tags = Pattern.compile("<\\w+")
                    .matcher(html)
                    .results()
                    .map(tag -> tag.group())
                    .distinct()
                    .sorted()
                    .collect(joining());
            add(
                    "mail",
                    name,
                    headers + "\nSubject: " + mail.subject() + "\n\n"
                            + mail.text().replace("\r\n", "\n") + "--- html\n"
                            + (layouts.add(tags) ? html : Golden.digest(normal(html))));
        }
    }

    /** Every item, unpacked, and the blob that it points at. */
    void store(String database, String data) throws IOException, SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + folder.resolve(database));
                Statement query = connection.createStatement();
                ResultSet items = query.executeQuery("SELECT shelf, id, body FROM items ORDER BY shelf, id")) {
            while (items.next()) {
                byte[] body = items.getBytes(3);
                String title = items.getString(1) + " / " + items.getString(2);
                if (body[0] == '@') {
                    String blob = new String(body, UTF_8).substring(1);
                    title += " in " + blob;
                    body = Files.readAllBytes(folder.resolve(data).resolve(blob));
                }
                add("store", title + (isPacked(body) ? " gzipped" : ""), sampled(items.getString(1), unpacked(body)));
            }
        }
        add(
                "store",
                "blobs",
                Golden.files(folder.resolve(data).resolve("store")).size() + "\n");
    }

    void exports(String data) throws IOException {
        for (Path file : Golden.files(folder.resolve(data))) {
            Path name = folder.resolve(data).relativize(file);
            if (!name.startsWith("store")) {
                String text = unpacked(Files.readAllBytes(file));
                add(
                        "files",
                        data + "/" + name,
                        name.toString().endsWith(".html")
                                ? once("files", name.toString(), text)
                                : sampled("export " + name.getName(0), text));
            }
        }
    }

    void files(String... names) throws IOException {
        for (String name : names) {
            add("files", name, once("files", name, content(name)));
        }
    }

    void digests(String... names) throws IOException {
        for (String name : names) {
            add("files", name, Golden.digest(normal(content(name))));
        }
    }

    /** Only the sheets of a workbook, because the rest says when it was made. */
    String content(String name) throws IOException {
        if (!Files.exists(folder.resolve(name))) {
            return "(there is no such file)";
        }
        if (!name.endsWith(".xlsx")) {
            return unpacked(Files.readAllBytes(folder.resolve(name)));
        }
        StringBuilder sheets = new StringBuilder();
        try (ZipFile zip = new ZipFile(folder.resolve(name).toFile())) {
            for (ZipEntry entry : zip.stream()
                    .filter(each -> each.getName().startsWith("xl/"))
                    .toList()) {
                sheets.append(entry.getName())
                        .append('\n')
                        .append(unpacked(zip.getInputStream(entry).readAllBytes()))
                        .append('\n');
            }
        }
        return sheets.toString();
    }

    void replies(YearMonth month) {
        product.replies(month)
                .forEach((action, json) ->
                        add("replies", action, action.equals("run") ? Golden.digest(normal(json)) : folded(json)));
    }

    synchronized void add(String medium, String title, String body) {
        texts.computeIfAbsent(medium + ".txt", unused -> new StringBuilder())
                .append(normal("=== " + title + "\n" + body + (body.endsWith("\n") ? "" : "\n")));
    }

    /** A long text that is already in that medium's file is only referred to. */
    synchronized String once(String medium, String title, String body) {
        String first = body.length() < 300 ? null : titlesByBody.putIfAbsent(medium + "\n" + body, title);
        return first == null ? body : "(as for " + first + ")\n";
    }

    synchronized void check(String name) throws IOException {
        Map<String, String> files = new TreeMap<>();
        texts.forEach((file, text) -> files.put(file, text.toString()));
        Golden.check(name, files);
    }

    private String sampled(String kind, String text) {
        return text.length() < 100
                        || (text.length() < 30_000
                                && keptWhole.merge(kind, text.length(), Integer::sum) - text.length() < WHOLE_PER_KIND)
                ? folded(text)
                : Golden.digest(normal(text));
    }

    /** Breaks long JSON between the objects of a list, so that a difference is on a short line. */
    private static String folded(String json) {
        return json.replace("},{", "},\n  {");
    }

    private String normal(String text) {
        return RANDOM_UUID
                .matcher(text.replace(folder.toString(), "<folder>"))
                .replaceAll("<uuid>")
                .replace("\r", "\\r");
    }

    private static boolean isPacked(byte[] bytes) {
        return bytes.length > 1 && bytes[0] == 0x1f && bytes[1] == (byte) 0x8b;
    }

    private static String unpacked(byte[] bytes) throws IOException {
        if (!isPacked(bytes)) {
            return new String(bytes, UTF_8);
        }
        try (InputStream in = new GZIPInputStream(new ByteArrayInputStream(bytes))) {
            return new String(in.readAllBytes(), UTF_8);
        }
    }
}
