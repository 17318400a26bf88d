package hpcbudget.core.metering.rate;

import hpcbudget.core.common.ServiceUnits;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Totals a stream of rows by account, counting each attempt once. It keeps a few numbers for each, so a million fit in little memory. */
public final class AccountTotals {
    /** An account's total. */
    public record Total(long jobs, ServiceUnits coreHours, ServiceUnits units) {
        public static final Total NONE = new Total(0, ServiceUnits.ZERO, ServiceUnits.ZERO);

        public Total plus(Total other) {
            return new Total(jobs + other.jobs, coreHours.plus(other.coreHours), units.plus(other.units));
        }
    }

    // A row is a key of three numbers, then these. A finished attempt has come further than any that is running.
    private static final int PROGRESS = 3;
    private static final int UNITS = 4;
    private static final int CORE_HOURS = 5;
    private static final int ACCOUNT = 6;
    private static final long FINISHED = 1L << 62;

    private final KeyedRows rows = new KeyedRows(PROGRESS, ACCOUNT + 1);
    private final Map<String, Integer> numbers = new HashMap<>();
    private final List<String> names = new ArrayList<>();
    private final Comparator<long[]> precedence = Comparator.<long[]>comparingLong(row -> row[PROGRESS])
            .thenComparingLong(row -> row[UNITS])
            .thenComparingLong(row -> row[CORE_HOURS])
            .thenComparing(this::account);

    /** Whether this row now stands for its attempt. */
    public boolean add(JobAttempt job, UsageAmounts use) {
        String id = job.rawId();
        int digits = id.length();
        while (digits > 0 && id.length() - digits < 18 && Character.isDigit(id.charAt(digits - 1))) {
            digits--;
        }
        long prefix = number(digits == 0 ? job.cluster() : job.cluster() + " " + id.substring(0, digits));
        long suffix = digits == id.length() ? -1 : Long.parseLong(id, digits, id.length(), 10);
        return rows.keepGreater(
                new long[] {
                    prefix,
                    suffix,
                    job.key().time(),
                    job.elapsed() + (job.finished() ? FINISHED : 0),
                    use.units().micros(),
                    use.coreHours().micros(),
                    number(job.account())
                },
                precedence);
    }

    public SortedMap<String, Total> byAccount() {
        Map<String, Total> totals = new HashMap<>();
        rows.stream()
                .forEach(row -> totals.merge(
                        account(row),
                        new Total(1, new ServiceUnits(row[CORE_HOURS]), new ServiceUnits(row[UNITS])),
                        Total::plus));
        return new TreeMap<>(totals);
    }

    private String account(long[] row) {
        return names.get((int) row[ACCOUNT]);
    }

    private int number(String name) {
        return numbers.computeIfAbsent(name, unused -> {
            names.add(name);
            return names.size() - 1;
        });
    }
}
