package hpcbudget.core.metering.rate;

import static java.util.Comparator.naturalOrder;

import hpcbudget.core.common.ServiceUnits;
import java.math.BigDecimal;
import java.util.List;
import java.util.stream.LongStream;
import java.util.stream.Stream;

/**
 * What a centre adds to charging by the largest share of a node.
 *
 * @param slices a share rounds up to so many equal parts of a node; 0 if it is not rounded
 * @param minimumMinutes a job that ran is charged for at least this long
 * @param minimumUnits and at least this much, whatever its factors
 */
public record ChargingRules(
        Combine combine, int slices, int minimumMinutes, ServiceUnits minimumUnits, List<Factor> factors) {
    public static final ChargingRules PLAIN = new ChargingRules(Combine.MAX, 0, 0, ServiceUnits.ZERO, List.of());

    /** How a job's shares of a node's CPUs, memory and GPUs make one share. */
    public enum Combine {
        MAX,
        SUM
    }

    /**
     * Multiplies the charge of the jobs that meet both conditions.
     *
     * @param qos in lower case, or empty for every QOS
     */
    public record Factor(String qos, long minNodes, BigDecimal factor) {
        boolean matches(String jobQos, long nodes) {
            return nodes >= minNodes && (qos.isEmpty() || qos.equalsIgnoreCase(jobQos));
        }
    }

    /** The product of the factors that match. */
    public BigDecimal factor(String qos, long nodes) {
        BigDecimal product = BigDecimal.ONE;
        for (Factor each : factors) {
            if (each.matches(qos, nodes)) {
                product = product.multiply(each.factor());
            }
        }
        return product;
    }

    /** Each QOS that a factor names, and the empty name for all others. */
    public List<String> qosNames() {
        return Stream.concat(Stream.of(""), factors.stream().map(Factor::qos))
                .distinct()
                .toList();
    }

    /** Every product that a job under this QOS can have, whatever its size. */
    public Stream<BigDecimal> factorsUnder(String qos) {
        return LongStream.concat(LongStream.of(1), factors.stream().mapToLong(Factor::minNodes))
                .mapToObj(nodes -> factor(qos, nodes));
    }

    public BigDecimal largestFactor() {
        return qosNames().stream()
                .flatMap(this::factorsUnder)
                .max(naturalOrder())
                .orElseThrow();
    }

    public boolean hasMinimum() {
        return minimumMinutes > 0 || minimumUnits.micros() > 0;
    }

    /** The time that a job is charged for beyond what it ran. */
    long secondsShort(JobAttempt job) {
        return minimumMinutes > 0 && owesMinimum(job) ? Math.max(0, minimumMinutes * 60L - job.seconds()) : 0;
    }

    /** What a job is charged beyond these units. */
    ServiceUnits unitsShort(JobAttempt job, ServiceUnits charged) {
        return minimumUnits.exceeds(charged) && owesMinimum(job) ? minimumUnits.minus(charged) : ServiceUnits.ZERO;
    }

    /** A job that is resized has a row for each size, and only the last has a minimum. */
    private static boolean owesMinimum(JobAttempt job) {
        return job.ran() && !job.state().equals("RESIZING");
    }
}
