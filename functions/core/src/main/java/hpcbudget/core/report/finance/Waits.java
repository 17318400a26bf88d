package hpcbudget.core.report.finance;

import hpcbudget.core.common.ExactMath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.Optional;
import java.util.stream.LongStream;

/** How long jobs waited to start: the median, and the time within which nine in ten did. */
public record Waits(BigDecimal p50Hours, BigDecimal p90Hours) {
    public static Optional<Waits> of(LongStream seconds) {
        long[] sorted = seconds.sorted().toArray();
        return sorted.length == 0 ? Optional.empty() : Optional.of(new Waits(hours(sorted, 50), hours(sorted, 90)));
    }

    private static BigDecimal hours(long[] sorted, long percentile) {
        return BigDecimal.valueOf(sorted[(int) ExactMath.ceilDiv(sorted.length * percentile, 100) - 1])
                .divide(BigDecimal.valueOf(3600), 2, RoundingMode.HALF_UP);
    }
}
