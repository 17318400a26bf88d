package hpcbudget.tests.input;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.formats.store.Gzip;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The packaged command, in a heap of 256 MB, on files that are made to fill it. */
@Tag("slow")
class OversizedInputTest {
    private static final String HEADER = "JobID|Account|NCPUS|Start|Elapsed\n";
    private static final String ROW = "1|geo|4|2025-03-04T00:00:00|01:00:00\n";

    @TempDir
    private static Path folder;

    @BeforeAll
    static void writeFiles() throws IOException {
        CliSandbox site = new CliSandbox(folder).write("costs.csv", "date,group,cost\n");
        site.write("deep.yaml", "mode: " + "[".repeat(200_000));
        site.write(
                "aliases.yaml",
                "a0: &a0 {x: 1}\n"
                        + IntStream.range(1, 40)
                                .mapToObj(level -> "a%d: &a%d {<<: [*a%3$d, *a%3$d], y: [*a%3$d, *a%3$d]}\n"
                                        .formatted(level, level, level - 1))
                                .collect(joining()));
        site.write("loop.yaml", "mail: &a {<<: *a}\n");
        site.write("large.yaml", "# comment\n".repeat(1_100_000));
        site.write("dump.yaml", "usage: {file: rows.gz}\n").write("hpcbudget.yaml", "mode: observe\n");
        site.write("long.csv", "geo,100\n".repeat(1_500_000))
                .write("wide.csv", "geo,100" + ",".repeat(9_000_000))
                .write("tall.csv", "a,1\n".repeat(2_400_000));
        Files.write(folder.resolve("swollen.xlsx"), Workbooks.withSheet(sheet -> new byte[300_000_000]));
        Files.write(
                folder.resolve("deep.xlsx"),
                Workbooks.withSheet(sheet -> new String(sheet, UTF_8)
                        .replace("<sheetData>", "<sheetData>" + "<a>".repeat(5_000_000))
                        .getBytes(UTF_8)));
        Stream.of("long.csv", "wide.csv", "tall.csv", "swollen.xlsx", "deep.xlsx")
                .forEach(sheet -> site.write(
                        sheet + ".yaml",
                        "budgets: " + sheet + "\ncorePrice: {usdPerWeek: 10}\ncosts: {file: costs.csv}\n"));
        bomb("rows.gz", HEADER, ROW);
        bomb("line.gz", "", "0");
        bomb("trace.gz", "", "1 0 5 3600 4 -1 -1 4 7200 -1 1 1 1 -1 -1 -1 -1 -1\n");
        Files.write(folder.resolve("deep.gz"), Gzip.pack(("{\"version\":" + "[".repeat(200_000)).getBytes(UTF_8)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            run --config deep.yaml         | nested too deeply
            run --config aliases.yaml      | aliases
            run --config loop.yaml         | inside itself
            run --config large.yaml        | larger than 10 MB
            run --config long.csv.yaml     | larger than 10 MB
            run --config wide.csv.yaml     | wide.csv
            run --config tall.csv.yaml     | tall.csv
            run --config swollen.xlsx.yaml | unpacks to more than
            run --config deep.xlsx.yaml    | deep.xlsx
            run --config dump.yaml         | unpacks to over
            charge rows.gz                 | unpacks to over
            charge line.gz                 | over a million characters
            replay trace.gz                | unpacks to over
            restore line.gz                | unpacks to over
            restore deep.gz                | not a whole export
            """)
    void itIsRefusedWithItsCause(String command, String cause) {
        Shell.Result result = Shell.run(
                folder,
                Map.of("HPCBUDGET_JAVA_OPTIONS", "-Xmx256m -XX:TieredStopAtLevel=1"),
                "",
                List.of("bash", "-c", Shell.ROOT.resolve("hpcbudget") + " " + command));

        assertThat(result.err()).contains("error: ", cause).doesNotContain("\tat ");
        assertThat(result.status()).isEqualTo(2);
    }

    /** Ten gigabytes, as a thousand members of ten megabytes. */
    private static void bomb(String name, String first, String repeated) throws IOException {
        byte[] member = Gzip.pack((first + repeated.repeat(10_000_000 / repeated.length())).getBytes(UTF_8));
        try (OutputStream out = Files.newOutputStream(folder.resolve(name))) {
            for (int count = 0; count < 1000; count++) {
                out.write(member);
            }
        }
    }
}
