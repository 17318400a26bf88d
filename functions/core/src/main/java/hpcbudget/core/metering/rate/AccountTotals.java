package hpcbudget.core.metering.rate;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.ServiceUnits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.IntStream;

/** Totals a stream of rows by account, counting each attempt once. It chooses and joins rows as {@link JobAttempt#distinct} does, but keeps only a few numbers for each. */
public final class AccountTotals {
    /** An account's total. */
    public record Total(long jobs, ServiceUnits coreHours, ServiceUnits units) {
        public static final Total NONE = new Total(0, ServiceUnits.ZERO, ServiceUnits.ZERO);

        public Total plus(Total other) {
            return new Total(jobs + other.jobs, coreHours.plus(other.coreHours), units.plus(other.units));
        }
    }

    /** What now stands for an attempt.
     *
     * @param number the same for all the rows of that attempt, and counted from 0 in the order of their first
     */
    public record Counted(int number, JobAttempt job, UsageAmounts use) {}

    // The fields of an attempt. One that has finished has come further than any that is running.
    private static final int PROGRESS = 0;
    private static final int START = 1;
    private static final int END = 2;
    private static final int UNITS = 3;
    private static final int CORE_HOURS = 4;
    private static final int ACCOUNT = 5;
    private static final long FINISHED = 1L << 62;

    private final Function<JobAttempt, UsageAmounts> pricing;
    private final AttemptTable table = new AttemptTable(ACCOUNT + 1);
    private final Map<Integer, List<RunTime>> parts = new HashMap<>();
    private final Map<String, Integer> accountNumbers = new HashMap<>();
    private final List<String> accounts = new ArrayList<>();

    public AccountTotals(Function<JobAttempt, UsageAmounts> pricing) {
        this.pricing = pricing;
    }

    /** Nothing if the row changes nothing. */
    public Optional<Counted> add(JobAttempt job) {
        return add(job, job.key().time());
    }

    public SortedMap<String, Total> byAccount() {
        Total[] totals = new Total[accounts.size()];
        Arrays.fill(totals, Total.NONE);
        for (int row = 0; row < table.size(); row++) {
            int account = (int) table.get(row, ACCOUNT);
            totals[account] = totals[account].plus(new Total(
                    1, new ServiceUnits(table.get(row, CORE_HOURS)), new ServiceUnits(table.get(row, UNITS))));
        }
        return IntStream.range(0, totals.length)
                .filter(account -> totals[account].jobs() > 0)
                .boxed()
                .collect(toMap(accounts::get, account -> totals[account], Total::plus, TreeMap::new));
    }

    private Optional<Counted> add(JobAttempt job, long time) {
        int known = table.size();
        int row = table.rowOf(job, time);
        if (row == known) {
            return keep(row, job, job.finished(), pricing.apply(job));
        }
        boolean finished = table.get(row, PROGRESS) >= FINISHED;
        RunTime before = new RunTime(table.get(row, START), table.get(row, END), table.get(row, PROGRESS) % FINISHED);
        if (time == JobAttempt.UNKNOWN && finished && job.finished() && !before.equals(job.runTime())) {
            // Neither has a time to be known by, but an attempt ends only once.
            return add(job, -2 - Math.max(0, job.end()) - job.elapsed());
        }
        if (before.isOtherPartThan(job.runTime())
                || (parts.containsKey(row) && job.runTime().ran())) {
            List<RunTime> own = parts.computeIfAbsent(row, unused -> new ArrayList<>(List.of(before)));
            if (own.stream().anyMatch(job.runTime()::isOtherPartThan)) {
                own.add(job.runTime());
            }
            JobAttempt whole = job.during(RunTime.joining(own));
            return keep(row, whole, finished || job.finished(), pricing.apply(whole));
        }
        UsageAmounts use = pricing.apply(job);
        long[] offered = {
            job.elapsed() + (job.finished() ? FINISHED : 0),
            use.units().micros(),
            use.coreHours().micros()
        };
        int order = Arrays.compare(
                offered, new long[] {table.get(row, PROGRESS), table.get(row, UNITS), table.get(row, CORE_HOURS)});
        boolean stands =
                order != 0 ? order > 0 : job.account().compareTo(accounts.get((int) table.get(row, ACCOUNT))) > 0;
        return stands && !parts.containsKey(row) ? keep(row, job, job.finished(), use) : Optional.empty();
    }

    private Optional<Counted> keep(int row, JobAttempt job, boolean finished, UsageAmounts use) {
        table.set(row, PROGRESS, job.elapsed() + (finished ? FINISHED : 0));
        table.set(row, START, job.start());
        table.set(row, END, job.end());
        table.set(row, UNITS, use.units().micros());
        table.set(row, CORE_HOURS, use.coreHours().micros());
        table.set(row, ACCOUNT, numberOf(job.account()));
        return Optional.of(new Counted(row, job, use));
    }

    private int numberOf(String account) {
        Integer number = accountNumbers.get(account);
        if (number == null) {
            number = accounts.size();
            accountNumbers.put(account, number);
            accounts.add(account);
        }
        return number;
    }
}
