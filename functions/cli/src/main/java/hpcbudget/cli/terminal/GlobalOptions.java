package hpcbudget.cli.terminal;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.aws.client.Clients;
import hpcbudget.cli.site.ConfigFile;
import hpcbudget.cli.site.Installation;
import hpcbudget.cli.site.LocalInstallation;
import hpcbudget.cli.site.SiteSession;
import hpcbudget.cli.site.StackInstallation;
import hpcbudget.core.app.service.Actor;
import hpcbudget.core.app.service.Site;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.formats.config.Configuration;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** The options that every command takes, and what follows from them. */
public final class GlobalOptions {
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

    @Option(
            names = "--cluster",
            paramLabel = "NAME",
            scope = ScopeType.INHERIT,
            description = "One of several clusters.")
    private @Nullable String cluster;

    private final Console console;

    public GlobalOptions(Console console) {
        this.console = console;
    }

    public Console console() {
        return console;
    }

    public Optional<String> cluster() {
        return Optional.ofNullable(cluster);
    }

    public CommandFiles files() {
        return new CommandFiles(console);
    }

    public Path configFile() {
        return files().resolve(requireNonNullElse(config, Path.of(Configuration.FILE_NAME)));
    }

    public Installation site() {
        return stack == null
                ? new LocalInstallation(configFile(), console.environment(), console.clock(), cluster())
                : stackSite();
    }

    /** For commands that can do without a configuration: the stack's, the file's, or else the defaults. */
    public Configuration configuration() {
        try (SiteSession session = session()) {
            return configuration(session);
        }
    }

    public Configuration configuration(SiteSession session) {
        Configuration whole = wholeConfiguration(session);
        return cluster().map(whole::on).orElse(whole);
    }

    /** A file is read without opening its site, which may be on another machine. */
    private Configuration wholeConfiguration(SiteSession session) {
        if (stack != null && session.site() instanceof StackInstallation deployed) {
            return deployed.configuration();
        }
        return hasSite()
                ? new ConfigFile(configFile()).read(Configuration.RunLocation.NOWHERE)
                : Configuration.defaults();
    }

    /** Whether a stack or a configuration was named, or there is one in this folder. */
    public boolean hasSite() {
        return stack != null || config != null || Files.exists(configFile());
    }

    public LocalDate today() {
        return DateRange.dayOf(now());
    }

    /** For what is only shown. What is stored takes {@link #timeOfRecord}. */
    Instant now() {
        return requireNonNullElse(at, console.clock().instant());
    }

    public StackInstallation stackSite() {
        if (stack == null) {
            throw new BadInputException("this command works on a deployed stack; add --stack NAME");
        }
        return new StackInstallation(stack, new Clients(), console.clock(), cluster());
    }

    /** A recorded time can never be gone back from, so only a dry run may look ahead. */
    public Optional<Instant> at(boolean dryRun) {
        if (at != null && !dryRun && at.isAfter(console.clock().instant())) {
            throw new BadInputException("--at: " + at + " is in the future, which only run --dry-run may look at");
        }
        return Optional.ofNullable(at);
    }

    public Instant timeOfRecord() {
        return at(false).orElseGet(console.clock()::instant);
    }

    public Printer printer() {
        return new Printer(console, json, cluster());
    }

    /** For a command that has several questions. */
    public SiteSession session() {
        return new SiteSession(this::site);
    }

    /** Opens the site, and asks one of its services as the administrator. */
    public <S, T> T ask(BiFunction<Site, Actor, S> service, Function<S, T> question) {
        try (SiteSession session = session()) {
            return session.ask(service, question);
        }
    }
}
