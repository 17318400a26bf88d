package hpcbudget.cli.demo;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.cli.embedded.FolderMailer;
import hpcbudget.cli.site.Installation;
import hpcbudget.cli.site.LocalInstallation;
import hpcbudget.cli.site.ServedSite;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.group.Member;
import hpcbudget.core.report.mail.Mailer;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.input.ClasspathText;
import hpcbudget.formats.input.FileErrors;
import hpcbudget.formats.mail.EmailLayout;
import hpcbudget.formats.store.Blobs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs the cycle twice a week, adding the records as they would arrive. Only the bill, the jobs and the machines are invented. */
public final class Demo {
    /** The last cycle, and how many letters all of them sent. */
    public record Result(CycleStatus last, int mails) {}

    private static final String MARKER = ".hpcbudget-demo";
    private static final LocalDate FIRST_MONDAY = LocalDate.of(2025, 3, 3);
    private static final LocalDate LAST_DAY = FIRST_MONDAY.plusWeeks(7);

    private static final Set<DayOfWeek> CYCLE_DAYS = Set.of(DayOfWeek.MONDAY, DayOfWeek.THURSDAY);

    private final Path folder;
    private final InstantSource clock;
    private final Blobs files;

    public Demo(Path folder, InstantSource clock) {
        this.folder = folder;
        this.clock = clock;
        this.files = new FolderBlobs(folder);
    }

    public Result run(Consumer<String> progress) {
        clearFolder();
        files.put(MARKER, new byte[0]);
        for (String name : List.of(Configuration.FILE_NAME, "budgets.csv", "funds.csv", "members.csv")) {
            files.put(name, ClasspathText.text(Demo.class, name).getBytes(UTF_8));
        }
        InventedJobs jobs = new InventedJobs(members());
        InventedBill bill = new InventedBill(FIRST_MONDAY.minusWeeks(1), jobs);
        CycleStatus status = cycle(FIRST_MONDAY, bill, jobs, List.of());
        int mails = status.mailsSent();
        for (LocalDate day : new DateRange(FIRST_MONDAY.plusDays(1), LAST_DAY).days()) {
            if (!CYCLE_DAYS.contains(day.getDayOfWeek())) {
                continue;
            }
            if (day.equals(LAST_DAY)) {
                usePortal();
            }
            status = cycle(day, bill, jobs, status.groups());
            mails += status.mailsSent();
            if (day.equals(status.week())) {
                progress.accept("Week of " + day + ": "
                        + status.groups().stream()
                                .filter(GroupStatus::overBudget)
                                .count() + " of " + status.groups().size() + " groups over budget");
            }
        }
        return new Result(status, mails);
    }

    /** Opens the site that {@link #run} has left, with a clock that goes on from its last cycle. */
    public Supplier<Installation> afterwards() {
        InstantSource later = InstantSource.offset(
                clock,
                Duration.between(clock.instant(), DateRange.startOf(LAST_DAY).plusSeconds(60)));
        return () -> open(later);
    }

    private LocalInstallation open(InstantSource time) {
        return new LocalInstallation(folder.resolve(Configuration.FILE_NAME), Map.of(), time);
    }

    private List<Member> members() {
        try (Installation site = open(clock)) {
            return site.settings().members();
        }
    }

    /** On the evening before the last cycle, finance closes March, and an owner and a student ask for more. */
    private void usePortal() {
        InstantSource evening = InstantSource.fixed(DateRange.startOf(LAST_DAY).minus(Duration.ofHours(7)));
        try (ServedSite site = ServedSite.withoutCycles(() -> open(evening))) {
            DemoPeople.submit(site);
        }
    }

    private CycleStatus cycle(LocalDate day, InventedBill bill, InventedJobs jobs, List<GroupStatus> limits) {
        files.put("costs.csv", bill.through(day.minusDays(1), limits).getBytes(UTF_8));
        jobs.deliver(files);
        EmailLayout layout = new EmailLayout();
        try (LocalInstallation site = open(clock)) {
            Mailer outbox = site.outbox();
            return site.run(DateRange.startOf(day), false, letter -> {
                outbox.send(letter);
                files.put(
                        "outbox/" + FolderMailer.fileName(letter) + ".html",
                        layout.html(letter).getBytes(UTF_8));
            });
        }
    }

    /** Only what an earlier demo made is removed. */
    private void clearFolder() {
        if (!Files.exists(folder)) {
            return;
        }
        try (Stream<Path> entries = Files.list(folder)) {
            if (entries.findAny().isPresent() && !Files.exists(folder.resolve(MARKER))) {
                throw new BadInputException("--out: " + folder + " has other files in it; name a new or empty folder");
            }
            for (String made : List.of("state.db", "outbox", "hpcbudget-data")) {
                delete(folder.resolve(made));
            }
        } catch (IOException e) {
            throw new BadInputException("--out: " + folder + " cannot be used as a folder (" + FileErrors.cause(e)
                    + "); name a new or empty one");
        }
    }

    private static void delete(Path path) throws IOException {
        if (!Files.exists(path)) {
            return;
        }
        try (Stream<Path> tree = Files.walk(path)) {
            for (Path each : tree.sorted(Comparator.reverseOrder()).toList()) {
                Files.delete(each);
            }
        }
    }
}
