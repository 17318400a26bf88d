package hpcbudget.slurm.sacct;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertDoesNotThrow;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.rate.Resources;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

/** Writes random jobs as sacct, a terminal, pandas and spreadsheets would, and expects the same jobs back. */
class DumpSpellingsTest {
    private static final ZoneId ZONE = ZoneId.of("America/New_York");

    /** An evening before the clocks went back there, on a day whose number cannot be a month's. */
    private static final long FIRST = Instant.parse("2006-10-29T02:00:00Z").getEpochSecond();

    private static final List<String> TIMES = List.of(
            "uuuu-MM-dd'T'HH:mm:ss",
            "uuuu-MM-dd HH:mm:ssxxx",
            "uuuu-MM-dd'T'HH:mm:ssxx",
            "M/d/uuuu h:mm:ss a",
            "dd/MM/uuuu HH:mm:ss",
            "dd.MM.uuuu HH:mm:ss",
            "");
    private static final List<String> DELIMITERS = List.of("|", "|", ";", ",", "\t", ";|;", "☃", "||");
    private static final List<String> WORDS = List.of("mesh", "a b", "ls -l ", "größe", "\"x\"", "run.sh", "$ go", "");

    @Property(tries = 300, seed = "16")
    void aTableIsReadAlikeInEverySpelling(@ForAll long seed) {
        Random random = new Random(seed);
        List<JobAttempt> jobs =
                IntStream.rangeClosed(1, 6).mapToObj(id -> job(id, random)).toList();
        Writing writing = new Writing(random);

        String text = writing.of(jobs);
        Dump dump = assertDoesNotThrow(
                () -> Dump.of(text, writing.headed ? List.of() : writing.columns, ZONE, RateCard.none()),
                () -> writing.columns + "\n" + text);

        assertThat(dump.jobs())
                .as(text)
                .extracting(DumpSpellingsTest::charged)
                .isEqualTo(jobs.stream().map(DumpSpellingsTest::charged).toList());
        assertThat(dump.warnings()).as(text).isEmpty();
    }

    @Property(tries = 100, seed = "16")
    void aDumpThatIsCutOffInsideARowIsNeverTakenAsWhole(@ForAll long seed) {
        Random random = new Random(seed);
        List<JobAttempt> jobs =
                IntStream.rangeClosed(1, 3).mapToObj(id -> job(id, random)).toList();
        String whole = "Account|JobID|JobName|Elapsed|AllocTRES\n"
                + jobs.stream()
                        .map(job ->
                                String.join("|", job.account(), job.id(), "mesh", clock(job.elapsed(), "-"), tres(job))
                                        + "\n")
                        .collect(joining());
        String cut = whole.substring(
                0,
                whole.length()
                        - 2
                        - random.nextInt(whole.lines().toList().get(3).length() - 1));

        List<String> said;
        try {
            said = Dump.of(cut).warnings();
        } catch (BadInputException refusal) {
            said = List.of(refusal.getMessage());
        }

        assertThat(said).as(cut).isNotEmpty().allMatch(message -> message.startsWith("jobs.txt line 4"));
    }

    /** Within the hour that repeats, nothing on a wall clock says which of two like jobs ran first. */
    private static List<Object> charged(JobAttempt job) {
        return List.of(
                job.id(),
                job.account(),
                job.user(),
                job.state(),
                job.seconds(),
                job.ended() - job.began(),
                job.resources(),
                job.nodeList());
    }

    private static JobAttempt job(int number, Random random) {
        String id = random.nextBoolean() ? Integer.toString(4000 + number) : "39_" + number;
        long submit = FIRST + random.nextInt(6 * 3600);
        long start = submit + random.nextInt(3600);
        long elapsed = 1L + random.nextInt(random.nextBoolean() ? 7200 : 200_000);
        long cpus = 2L + random.nextInt(2000);
        return new JobAttempt(
                "",
                id,
                id,
                oneOf(List.of("geo", "bio_2", "ml-lab"), random),
                "lee",
                "",
                "",
                oneOf(List.of("COMPLETED", "CANCELLED", "NODE_FAIL"), random),
                submit,
                start,
                start + elapsed,
                elapsed,
                JobAttempt.UNKNOWN,
                new Resources(cpus, 512L << random.nextInt(6), random.nextInt(3), 2, cpus),
                "n[1,3]");
    }

    private static String tres(JobAttempt job) {
        return "cpu=%d,gres/gpu=%d,mem=%dM,node=2"
                .formatted(
                        job.resources().cpus(),
                        job.resources().gpus(),
                        job.resources().memoryMb());
    }

    private static String clock(long seconds, String afterDays) {
        return (seconds < 86_400 ? "" : seconds / 86_400 + afterDays)
                + "%02d:%02d:%02d".formatted(seconds / 3600 % 24, seconds / 60 % 60, seconds % 60);
    }

    private static <T> T oneOf(List<T> choices, Random random) {
        return choices.get(random.nextInt(choices.size()));
    }

    /** One way to write a dump. */
    private static final class Writing {
        final Random random;
        final List<String> columns = new ArrayList<>();
        final boolean headed;
        final boolean quoted;
        final String delimiter;
        final String times;
        final String ending;

        Writing(Random random) {
            this.random = random;
            this.headed = random.nextInt(4) > 0;
            this.quoted = random.nextInt(3) == 0;
            this.delimiter = oneOf(DELIMITERS, random);
            this.times = oneOf(TIMES, random);
            this.ending = random.nextInt(4) == 0 ? delimiter : "";
            // A bare word beside free text could be part of it, so each has a number or a time next to it.
            List<List<String>> groups = new ArrayList<>(List.of(
                    List.of("JobID", "State"),
                    List.of("Account", oneOf(List.of("Elapsed", "ElapsedRaw"), random)),
                    List.of("User", "NCPUS"),
                    List.of("AllocTRES", "NodeList", "NNodes"),
                    List.of("JobName", "Submit"),
                    List.of("Comment", "Start"),
                    List.of("End", "SubmitLine")));
            Collections.shuffle(groups, random);
            groups.forEach(columns::addAll);
        }

        String of(List<JobAttempt> jobs) {
            List<String> lines = new ArrayList<>();
            lines.add(oneOf(
                    List.of(
                            "",
                            "[lee@login1 ~]$ sacct -P -o " + String.join(",", columns),
                            "sacct: Jobs Eligible in the time window"),
                    random));
            for (JobAttempt job : jobs) {
                if (headed && (job.equals(jobs.get(0)) || random.nextInt(6) == 0)) {
                    lines.add(line(
                            columns.stream().map(name -> random.nextBoolean() ? name : name.toLowerCase(Locale.ROOT))));
                }
                lines.add(line(columns.stream().map(column -> cell(job, column, headed || !job.equals(jobs.get(0))))));
                if (random.nextBoolean()) {
                    lines.add(line(columns.stream()
                            .map(column -> column.equals("JobID") ? job.id() + ".batch" : cell(job, column, false))));
                }
            }
            lines.add(oneOf(List.of("", "[lee@login1 ~]$ "), random));
            return oneOf(List.of("", "\uFEFF"), random)
                    + String.join("\n", lines).replace("\n", oneOf(List.of("\n", "\r\n", "\r"), random));
        }

        private String line(Stream<String> cells) {
            return cells.map(cell -> quoted ? '"' + cell.replace("\"", "\"\"") + '"' : cell)
                            .collect(joining(delimiter))
                    + ending;
        }

        private String cell(JobAttempt job, String column, boolean awkward) {
            return switch (column) {
                case "JobID" -> job.id();
                case "Account" ->
                    random.nextBoolean() ? job.account() : job.account().toUpperCase(Locale.ROOT);
                case "User" -> job.user();
                case "State" -> job.state().replace("CANCELLED", "CANCELLED by 5001");
                case "Elapsed" -> clock(job.elapsed(), oneOf(List.of("-", " days "), random));
                case "ElapsedRaw" -> count(job.elapsed());
                case "NCPUS" -> count(job.resources().cpus());
                case "NNodes" -> count(job.resources().nodes());
                case "AllocTRES" -> tres(job);
                case "NodeList" -> job.nodeList();
                case "Submit" -> time(job.submit());
                case "Start" -> time(job.start());
                case "End" -> time(job.end());
                default ->
                    oneOf(WORDS, random)
                            + (awkward && random.nextInt(3) == 0
                                    ? oneOf(List.of(delimiter, "\n", delimiter + "a b\nc d" + delimiter), random)
                                            + "e f"
                                    : "");
            };
        }

        private String count(long number) {
            return quoted && random.nextBoolean()
                    ? String.format(Locale.US, "%,d", number)
                    : number + oneOf(List.of("", ".0"), random);
        }

        private String time(long second) {
            return times.isEmpty()
                    ? Long.toString(second)
                    : DateTimeFormatter.ofPattern(times, Locale.US)
                            .format(Instant.ofEpochSecond(second).atZone(ZONE));
        }
    }
}
