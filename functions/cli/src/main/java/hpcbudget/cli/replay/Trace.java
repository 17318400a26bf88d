package hpcbudget.cli.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.slurm.sacct.Lines;
import hpcbudget.slurm.sacct.Sacct;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.SortedMap;
import java.util.StringTokenizer;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.regex.Pattern;

/** A history of jobs by account, from the Standard Workload Format or from {@code sacct}. Jobs without cores or run time are dropped. */
public record Trace(SortedMap<String, List<TraceJob>> byAccount) {
    private static final Pattern SWF_START = Pattern.compile("\\A\\uFEFF?\\s*+(;|(-?[\\d.]++[ \\t]++){12})");
    private static final int SAMPLE_BYTES = 4096;
    private static final long MAX_SECONDS = 20 * 366 * 86_400L;
    private static final long MAX_CORES = 10_000_000;

    /** SWF's fields, counted from zero. */
    private static final int SUBMIT = 1;

    private static final int RUN_TIME = 3;
    private static final int CORES = 4;
    private static final int REQUESTED_TIME = 8;
    private static final int GROUP = 12;

    public static Trace read(InputStream raw, Sacct sacct, JobPricer pricing, LocalDate today) {
        Trace trace = new Trace(new TreeMap<>());
        try {
            InputStream in = new BufferedInputStream(raw);
            in.mark(SAMPLE_BYTES);
            boolean swf = SWF_START
                    .matcher(new String(in.readNBytes(SAMPLE_BYTES), UTF_8))
                    .find();
            in.reset();
            if (swf) {
                trace.readSwf(new Lines(sacct.file(), in));
            } else {
                trace.readSacct(in, sacct, pricing, today);
            }
        } catch (IOException e) {
            throw Lines.unreadable(sacct.file(), e);
        }
        if (trace.byAccount.isEmpty()) {
            throw new BadInputException(sacct.file() + ": it has no job that ran; check that it is the right file");
        }
        if (trace.submissions().getMax() - trace.submissions().getMin() > MAX_SECONDS) {
            throw new BadInputException(sacct.file() + ": its jobs span more than 20 years; check their submit times");
        }
        return trace;
    }

    LongSummaryStatistics submissions() {
        return byAccount.values().stream()
                .flatMap(List::stream)
                .mapToLong(TraceJob::submit)
                .summaryStatistics();
    }

    private void readSwf(Lines lines) throws IOException {
        for (String line = lines.next(); line != null; line = lines.next()) {
            if (line.isBlank() || line.stripLeading().startsWith(";")) {
                continue;
            }
            List<String> fields = Collections.list(new StringTokenizer(line)).stream()
                    .map(String::valueOf)
                    .toList();
            try {
                long cores = number(fields, CORES, MAX_CORES);
                add(
                        Long.toString(number(fields, GROUP, Integer.MAX_VALUE)),
                        new TraceJob(
                                number(fields, SUBMIT, Integer.MAX_VALUE),
                                number(fields, RUN_TIME, MAX_SECONDS),
                                number(fields, REQUESTED_TIME, Integer.MAX_VALUE),
                                cores,
                                ServiceUnits.of(cores)));
            } catch (NumberFormatException e) {
                throw lines.error(
                        lines.number(),
                        "this is not a line of the Standard Workload Format, which is 18 numbers; correct or remove it");
            }
        }
    }

    private static long number(List<String> fields, int index, long most) {
        long value = fields.size() > GROUP ? Long.parseLong(fields.get(index).split("\\.", 2)[0]) : Long.MAX_VALUE;
        if (value > most || value < -1) {
            throw new NumberFormatException();
        }
        return value;
    }

    private void readSacct(InputStream in, Sacct sacct, JobPricer pricing, LocalDate today) {
        Map<JobAttempt.Key, JobAttempt> attempts = new LinkedHashMap<>();
        sacct.read(in, (job, line) -> {
            if (!pricing.total(job, today).priced()) {
                throw new BadInputException(
                        sacct.file(),
                        line,
                        "no rate covers partition " + Text.quote(job.partition())
                                + "; add a node type under rates.nodeTypes");
            }
            attempts.merge(job.key(), job, BinaryOperator.maxBy(JobAttempt.PRECEDENCE));
        });
        for (JobAttempt job : attempts.values()) {
            if (job.seconds() > 0 && job.submit() != JobAttempt.UNKNOWN) {
                add(
                        job.account(),
                        new TraceJob(
                                job.submit(),
                                job.seconds(),
                                Math.min(MAX_SECONDS, job.timeLimit()),
                                job.resources().cpus(),
                                pricing.total(job, today).units().scaled(3600, job.seconds())));
            }
        }
    }

    private void add(String account, TraceJob job) {
        if (job.cpus() > 0 && job.runTime() > 0) {
            byAccount.computeIfAbsent(account, unused -> new ArrayList<>()).add(job);
        }
    }
}
