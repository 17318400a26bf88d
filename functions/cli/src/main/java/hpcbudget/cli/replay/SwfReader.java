package hpcbudget.cli.replay;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.slurm.sacct.Lines;
import java.math.BigDecimal;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Pattern;

/** Reads the Standard Workload Format: 18 numbers on a line for each job, and comments that start with a semicolon. A spreadsheet may have put delimiters between the numbers, and headings above them. */
final class SwfReader {
    private static final int FIELDS = 18;
    private static final int LINES_SAMPLED = 200;
    private static final long MAX_CORES = 10_000_000;

    // The fields that are read, counted from zero.
    private static final int JOB = 0;
    private static final int SUBMIT = 1;
    private static final int RUN_TIME = 3;
    private static final int CORES = 4;
    private static final int REQUESTED_TIME = 8;
    private static final int STATUS = 10;
    private static final int GROUP = 12;

    private static final Pattern COMMENT = Pattern.compile("[\\h\"]*[;#].*|[\\h,;\"]*");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+([.,]\\d*)?([eE]\\+?\\d\\d?)?");
    private static final Pattern SEPARATORS = Pattern.compile("[\\h;|\"]+");
    private static final Pattern COMMAS = Pattern.compile("[\\h,\"]+");

    /** One line, with its group's number as the name of its account. */
    record Job(String group, long submit, long runTime, long timeLimit, long cores) {}

    private final Lines lines;
    private int width;
    private long lastJob = -1;

    SwfReader(Lines lines) {
        this.lines = lines;
    }

    /** Whether a file that has not been read yet starts with SWF's own header, or has a line of numbers as long as a job's near its start. */
    static boolean recognises(Lines lines) {
        List<String> start = lines.nearby()
                .toString()
                .replace("\uFEFF", "")
                .lines()
                .filter(line -> !line.isBlank())
                .limit(LINES_SAMPLED)
                .toList();
        return start.stream().limit(1).anyMatch(line -> line.matches("\\h*;(\\h.*)?"))
                || start.stream().map(SwfReader::fields).anyMatch(SwfReader::isJob);
    }

    void read(Consumer<Job> jobs) {
        while (lines.advance()) {
            String line = lines.text();
            if (!COMMENT.matcher(line).matches()) {
                read(fields(line), jobs);
            }
        }
    }

    private void read(List<String> fields, Consumer<Job> jobs) {
        if (!isJob(fields) || fields.size() < width) {
            // Titles, headings and prompts start with a word.
            if (fields.stream().limit(1).anyMatch(SwfReader::isNumber)
                    || fields.stream().filter(SwfReader::isNumber).count() > FIELDS / 2) {
                throw notAJob();
            }
            return;
        }
        if (fields.size() > FIELDS) {
            throw lines.error(
                    lines.number(),
                    "it has " + fields.size()
                            + " numbers where the Standard Workload Format has 18; remove any column that was added, and any mark between thousands");
        }
        width = fields.size();
        long job = number(fields, JOB, Long.MAX_VALUE);
        long status = number(fields, STATUS, Long.MAX_VALUE);
        // A job that was checkpointed has a line for the whole, and then one with a status of 2 to 4 for each part.
        if (status < 2 || status > 4) {
            lastJob = job;
        } else if (job == lastJob) {
            return;
        }
        jobs.accept(new Job(
                Long.toString(number(fields, GROUP, Integer.MAX_VALUE)),
                number(fields, SUBMIT, Integer.MAX_VALUE),
                number(fields, RUN_TIME, Trace.MAX_SECONDS),
                number(fields, REQUESTED_TIME, Integer.MAX_VALUE),
                number(fields, CORES, MAX_CORES)));
    }

    /** Commas are between the fields only if nothing else is. Otherwise they are decimal. */
    private static List<String> fields(String line) {
        String plain = line.split("\\h[;#]\\h*\\p{L}", 2)[0].replace('\u2212', '-');
        List<String> fields = split(SEPARATORS, plain);
        return fields.size() > GROUP && !fields.get(0).endsWith(",") && !fields.contains(",")
                ? fields
                : split(COMMAS, plain);
    }

    private static List<String> split(Pattern separators, String line) {
        return separators.splitAsStream(line).filter(field -> !field.isEmpty()).toList();
    }

    private static boolean isJob(List<String> fields) {
        return fields.size() > GROUP && fields.subList(0, GROUP + 1).stream().allMatch(SwfReader::isNumber);
    }

    private static boolean isNumber(String field) {
        return NUMBER.matcher(field).matches();
    }

    private long number(List<String> fields, int index, long most) {
        String field = fields.get(index);
        if (field.matches("[1-9]\\d{0,2},\\d{3}")) {
            throw lines.error(
                    lines.number(),
                    Text.quote(field) + " could have a decimal comma or be in thousands; write it with neither");
        }
        BigDecimal value = new BigDecimal(field.replace(',', '.'));
        if (value.compareTo(BigDecimal.valueOf(most)) > 0 || value.compareTo(BigDecimal.valueOf(-1)) < 0) {
            throw notAJob();
        }
        return value.longValue();
    }

    private BadInputException notAJob() {
        return lines.error(
                lines.number(),
                "this is not a line of the Standard Workload Format, which is 18 numbers; correct or remove it");
    }
}
