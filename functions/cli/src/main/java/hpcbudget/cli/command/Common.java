package hpcbudget.cli.command;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import hpcbudget.aws.adapter.Clients;
import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.cli.site.LocalSite;
import hpcbudget.cli.site.Site;
import hpcbudget.cli.site.StackSite;
import hpcbudget.core.status.Status;
import hpcbudget.core.value.BadInput;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.Problem;
import hpcbudget.formats.api.StatusJson;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.input.Unpacked;
import hpcbudget.formats.json.Json;
import hpcbudget.formats.store.Content;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that every command takes, and what follows from them. */
public final class Common {
    static final int DONE = 0;
    static final int FAILED = 1;

    @Option(
            names = "--config",
            paramLabel = "FILE",
            scope = ScopeType.INHERIT,
            description = "The configuration. Default: hpcbudget.yaml in this folder.")
    private @Nullable Path config;

    @Option(
            names = "--stack",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "Work on a deployed stack.")
    private @Nullable String stack;

    @Option(names = "--json", scope = ScopeType.INHERIT, description = "Print JSON.")
    private boolean json;

    @Option(
            names = "--at",
            paramLabel = "INSTANT",
            scope = ScopeType.INHERIT,
            description = "Stand in for the clock, as in 2025-03-10T00:00:00Z.")
    private @Nullable Instant at;

    private final Console console;

    public Common(Console console) {
        this.console = console;
    }

    Console console() {
        return console;
    }

    Path resolve(Path path) {
        return console.folder().resolve(path);
    }

    Path configFile() {
        return resolve(requireNonNullElse(config, Path.of(Configuration.FILE_NAME)));
    }

    Site site() {
        return stack == null ? new LocalSite(configFile(), console.environment(), console.clock()) : stackSite();
    }

    /** For commands that can do without a configuration: the stack's, the file's, or else the defaults. */
    Configuration configuration() {
        if (stack != null) {
            return stackSite().configuration();
        }
        Path file = configFile();
        InputFile yaml = config != null || Files.exists(file)
                ? LocalSite.yaml(file)
                : new InputFile(Configuration.FILE_NAME, "{}".getBytes(UTF_8));
        return Configuration.read(yaml, name -> LocalSite.sibling(file, name), Configuration.Home.NOWHERE);
    }

    LocalDate today() {
        return DateRange.dayOf(now());
    }

    /** For what is only shown. What is stored takes {@link #timeOfRecord}. */
    Instant now() {
        return requireNonNullElse(at, console.clock().instant());
    }

    /** Opens a file, or with {@code -} standard input, gzipped or not, and shows progress while it is read. */
    <T> T reading(Path file, Function<InputStream, T> work) {
        boolean standardInput = file.toString().equals("-");
        try (InputStream in = standardInput ? console.in() : Files.newInputStream(resolve(file))) {
            return work.apply(Unpacked.of(
                    nameOf(file),
                    new ProgressStream(
                            in,
                            standardInput ? 0 : Files.size(resolve(file)),
                            new Progress("Reading " + nameOf(file), console))));
        } catch (IOException e) {
            throw InputFile.unreadable(resolve(file), file.toString(), e);
        }
    }

    void write(Path file, String text) {
        write(file, text.getBytes(UTF_8));
    }

    void write(Path file, byte[] content) {
        write(file, out -> out.write(content));
    }

    /** Whole or not at all. */
    void write(Path file, Content content) {
        Path absolute = resolve(file).toAbsolutePath();
        if (Files.isDirectory(absolute)) {
            throw new BadInput(file + ": it is a folder; name a file");
        }
        new FolderBlobs(requireNonNull(absolute.getParent())).put(String.valueOf(absolute.getFileName()), content);
    }

    static String nameOf(Path file) {
        return file.toString().equals("-") ? "standard input" : file.toString();
    }

    StackSite stackSite() {
        if (stack == null) {
            throw new BadInput("this command works on a deployed stack; add --stack NAME");
        }
        return new StackSite(stack, new Clients(), console.clock());
    }

    /** A recorded time can never be gone back from, so only a dry run may look ahead. */
    Optional<Instant> at(boolean dryRun) {
        if (at != null && !dryRun && at.isAfter(console.clock().instant())) {
            throw new BadInput("--at: " + at + " is in the future, which only run --dry-run may look at");
        }
        return Optional.ofNullable(at);
    }

    Instant timeOfRecord() {
        return at(false).orElseGet(console.clock()::instant);
    }

    /** Prints a result: as JSON if that was asked for, else for people. */
    void print(Object forPrograms, Supplier<String> forPeople) {
        console.out().println(json ? Json.pretty(forPrograms) : forPeople.get().stripTrailing());
        console.out().flush();
    }

    /** Prints what a cycle did, and gives the exit status for it. */
    int show(Status status) {
        print(StatusJson.of(status), () -> StatusText.of(status, false));
        report(status.problems());
        return status.failed() ? FAILED : DONE;
    }

    void note(String text) {
        console.err().println(text);
        console.err().flush();
    }

    void report(List<Problem> problems) {
        problems.forEach(problem -> note(Problems.text(problem)));
    }
}
