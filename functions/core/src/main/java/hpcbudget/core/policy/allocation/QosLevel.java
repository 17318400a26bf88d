package hpcbudget.core.policy.allocation;

import hpcbudget.core.cluster.SlurmValue;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One QOS of an allocation. Accounts of one size share it, and its cap is for each account. It has no group limit of
 * its own and no {@code LimitFactor}, either of which would let jobs pass their account's limits.
 *
 * @param factor 1 for the base level; a burst level runs up to that many times the allocation
 * @param cpus the size of the allocation
 */
public record QosLevel(int factor, long cpus) {
    private static final Pattern NAME = Pattern.compile("(?:base|b([2-9])x)-([1-9]\\d{0,8})");

    public static List<QosLevel> of(Allocation allocation, int cpusPerCore) {
        return IntStream.rangeClosed(1, allocation.burst())
                .mapToObj(factor -> new QosLevel(factor, allocation.cores().inCpus(cpusPerCore)))
                .toList();
    }

    public static Optional<QosLevel> named(String qos) {
        Matcher name = NAME.matcher(qos);
        return name.matches()
                ? Optional.of(new QosLevel(
                        name.group(1) == null ? 1 : Integer.parseInt(name.group(1)), Long.parseLong(name.group(2))))
                : Optional.empty();
    }

    public boolean isBase() {
        return factor == 1;
    }

    /** Short, so that four of them fit the 40 characters in which users list theirs. */
    public String name() {
        return (isBase() ? "base" : "b" + factor + "x") + "-" + cpus;
    }

    public long cap() {
        return cpus * factor;
    }

    SlurmValue definition() {
        return new SlurmValue((isBase() ? "base:" : "burst:") + cap());
    }
}
