package hpcbudget.tests.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Compares texts with the files in one folder of {@code tests/golden}, or with {@code -Dgolden.update=true} rewrites them. */
final class Golden {
    private static final Path EXPECTED = Shell.ROOT.resolve("tests/golden");
    private static final Path ACTUAL = Shell.ROOT.resolve("tests/target/golden");
    private static final List<String> FOLDERS = List.of("cluster", "demo", "no-site", "stack");
    private static final int MOST_DIFF_LINES = 120;

    private Golden() {}

    static void check(String folder, Map<String, String> texts) throws IOException {
        replace(ACTUAL.resolve(folder), texts);
        if (Boolean.getBoolean("golden.update")) {
            replace(EXPECTED.resolve(folder), texts);
        }
        List<String> faults = new ArrayList<>();
        for (Path file : files(EXPECTED)) {
            if (!FOLDERS.contains(EXPECTED.relativize(file).getName(0).toString())
                    || (file.startsWith(EXPECTED.resolve(folder))
                            && !texts.containsKey(
                                    EXPECTED.resolve(folder).relativize(file).toString()))) {
                faults.add(file + " is extra: no test makes it");
            }
        }
        for (String name : new TreeSet<>(texts.keySet())) {
            Path file = EXPECTED.resolve(folder).resolve(name);
            if (!Files.exists(file)) {
                faults.add(file + " is missing");
            } else if (!Shell.read(file).equals(texts.get(name))) {
                faults.add(diff(file, ACTUAL.resolve(folder).resolve(name)));
            }
        }
        if (!faults.isEmpty()) {
            throw new AssertionError("The golden files differ. If that is meant, run again with -Dgolden.update=true.\n"
                    + String.join("\n\n", faults));
        }
    }

    /** Stands for a long text, which is kept under its digest so that two runs can be compared. */
    static String digest(String text) {
        try {
            byte[] bytes = text.getBytes(UTF_8);
            String hex = HexFormat.of()
                    .formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
            Files.write(Files.createDirectories(ACTUAL.resolve("sha256")).resolve(hex), bytes);
            return "sha256 " + hex + " of " + bytes.length + " bytes\n";
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }

    static List<Path> files(Path folder) throws IOException {
        if (!Files.exists(folder)) {
            return List.of();
        }
        try (Stream<Path> tree = Files.walk(folder)) {
            return tree.filter(Files::isRegularFile).sorted().toList();
        }
    }

    private static void replace(Path folder, Map<String, String> texts) throws IOException {
        for (Path file : files(Files.createDirectories(folder))) {
            Files.delete(file);
        }
        texts.forEach((name, text) -> Shell.write(folder.resolve(name), text));
    }

    /** Each hunk is headed by the command or record that it is part of. */
    private static String diff(Path expected, Path actual) {
        List<String> command = List.of("diff", "-a", "-U2", "-F", "^=== ", expected.toString(), actual.toString());
        List<String> lines =
                Shell.run(Shell.ROOT, Map.of(), "", command).out().lines().toList();
        return lines.size() <= MOST_DIFF_LINES
                ? String.join("\n", lines)
                : String.join("\n", lines.subList(0, MOST_DIFF_LINES)) + "\n... and " + (lines.size() - MOST_DIFF_LINES)
                        + " more lines";
    }
}
