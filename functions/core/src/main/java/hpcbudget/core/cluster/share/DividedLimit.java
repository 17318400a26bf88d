package hpcbudget.core.cluster.share;

import static java.util.Comparator.comparing;
import static java.util.Objects.requireNonNull;

import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.ExactMath;
import java.math.BigInteger;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;

/** One limit, and every cluster's share of it, in the parts that {@link ClusterShare} counts in. */
final class DividedLimit {
    private final boolean enforced;
    private final Map<String, RecordedShares.Share> recorded;
    private final Map<String, ClusterShare> shares = new LinkedHashMap<>();

    /** The clusters that keep the share that they had, and what that now comes to. */
    private final Map<String, BigInteger> kept = new LinkedHashMap<>();

    /** For each cluster with a share, the most that it may use once that has been raised. */
    private final Map<String, BigInteger> exposures = new LinkedHashMap<>();

    private BigInteger parts = BigInteger.ONE;
    private BigInteger unheld = BigInteger.ZERO;

    /** What is left of that when waiting jobs have been given room. */
    private BigInteger free = BigInteger.ZERO;

    DividedLimit(boolean enforced, Map<String, RecordedShares.Share> recorded) {
        this.enforced = enforced;
        this.recorded = recorded;
    }

    ClusterShare add(Claimant cluster, ClusterLoad load, Proposal whole) {
        ClusterShare share = shares.computeIfAbsent(cluster.name(), unused -> new ClusterShare(cluster, load));
        share.add(whole);
        return share;
    }

    /** With no share on record, a cluster has had the limit to itself. */
    void keep(String cluster, Proposal standing) {
        if (recorded.containsKey(cluster) || standing.value().limit() > 0) {
            kept.put(cluster, BigInteger.ZERO);
        }
    }

    /** Sets aside what is kept, and what running jobs hold. */
    void open() {
        shares.values().stream()
                .flatMapToLong(ClusterShare::wholes)
                .mapToObj(BigInteger::valueOf)
                .forEach(whole -> parts = parts.multiply(whole.divide(parts.gcd(whole))));
        shares.values().forEach(share -> share.countIn(parts));
        kept.keySet().removeAll(shares.keySet());
        kept.replaceAll((cluster, unused) -> lastShare(cluster));
        free = notKept().subtract(total(ClusterShare::needed));
        unheld = free.max(BigInteger.ZERO);
    }

    /** What neither running jobs nor clusters out of view hold. */
    BigInteger unheld() {
        return unheld;
    }

    boolean hasRoom(String cluster, QueuedJob job) {
        ClusterShare share = share(cluster);
        return share.couldTake(job) && share.need(job).compareTo(free.max(BigInteger.ZERO)) <= 0;
    }

    void makeRoom(String cluster, QueuedJob job) {
        free = free.subtract(share(cluster).need(job));
        share(cluster).makeRoomFor(job);
    }

    /** Settles each share's target, and grants as much of it as raises nothing. */
    void lower() {
        spread();
        if (enforced) {
            leaveSmallDifferences();
        }
        for (ClusterShare share : shares.values()) {
            // A limit that takes another's place would otherwise be a raise in disguise.
            BigInteger now = share.isUnset() && recorded.containsKey(share.name()) ? BigInteger.ZERO : share.room();
            share.grant(enforced ? share.target().min(now) : share.target());
        }
    }

    /**
     * Raises shares toward their targets, as far as what the others are seen to hold leaves room.
     *
     * @param readBack each cluster after its shares were lowered
     * @param unconfirmed clusters that an earlier plan may yet reach
     */
    void raise(Map<String, ClusterLoad> readBack, Set<String> unconfirmed) {
        for (ClusterShare share : shares.values()) {
            RecordedShares.Share last = recorded.get(share.name());
            BigInteger seen = enforced ? share.exposure(requireNonNull(readBack.get(share.name()))) : share.target();
            exposures.put(
                    share.name(),
                    last != null && unconfirmed.contains(share.name()) ? seen.max(share.inParts(last.amount())) : seen);
        }
        BigInteger left = notKept().subtract(sum(exposures.values().stream()));
        for (ClusterShare share : shares.values()) {
            if (left.signum() >= 0 && !unconfirmed.contains(share.name())) {
                BigInteger before = requireNonNull(exposures.get(share.name()));
                share.grant(share.target().min(before.add(left)));
                exposures.put(share.name(), before.max(share.granted()));
                left = left.subtract(share.granted().subtract(before).max(BigInteger.ZERO));
            }
        }
    }

    /** What is to be on record before any share is raised. */
    Map<String, RecordedShares.Share> toRecord() {
        Map<String, RecordedShares.Share> after = new TreeMap<>(recorded);
        after.keySet().retainAll(kept.keySet());
        boolean rescaled = after.isEmpty() && shares.values().stream().allMatch(share -> share.whole() > 0);
        shares.forEach((name, share) -> after.put(
                name,
                new RecordedShares.Share(
                        share.counting(requireNonNull(exposures.get(name))),
                        share.whole(),
                        rescaled ? share.whole() : scaleOf(share))));
        return after;
    }

    /** A cluster's share of an amount that stands for the whole limit, rounded down. */
    OptionalLong portion(String cluster, long amount) {
        BigInteger share = shares.containsKey(cluster) ? share(cluster).granted() : kept.get(cluster);
        return share == null || shares.isEmpty()
                ? OptionalLong.empty()
                : OptionalLong.of(share.min(parts)
                        .multiply(BigInteger.valueOf(amount))
                        .divide(parts)
                        .longValueExact());
    }

    /** Half of what no job needs goes where the work is, and half to all alike, so that a job can start at once on an idle cluster. */
    private void spread() {
        List<ClusterShare> open = shares.values().stream()
                .filter(share -> !share.retired())
                .sorted(comparing(ClusterShare::needed))
                .toList();
        BigInteger work = sum(open.stream().map(ClusterShare::needed));
        BigInteger count = BigInteger.valueOf(open.size());
        Function<ClusterShare, BigInteger> weight =
                share -> share.needed().multiply(count).add(work.max(BigInteger.ONE));
        BigInteger weights = sum(open.stream().map(weight));
        BigInteger left = free;
        for (ClusterShare share : open) {
            // Where jobs already hold too much, none may take the place of one that ends until the excess is gone.
            BigInteger extra = free.signum() < 0
                    ? free
                    : share.roundedDown(left.multiply(weight.apply(share)).divide(weights));
            share.aimAt(share.needed().add(extra).max(BigInteger.ZERO));
            left = left.subtract(extra);
            weights = weights.subtract(weight.apply(share));
        }
    }

    /** Spares Slurm a write to every cluster for each minute that is used on one. */
    private void leaveSmallDifferences() {
        BigInteger left = notKept().subtract(total(share -> share.target().max(share.needed())));
        for (ClusterShare share : shares.values().stream()
                .sorted(comparing(each -> each.room().subtract(each.target())))
                .toList()) {
            BigInteger excess = share.room().subtract(share.target());
            if (!share.retired()
                    && excess.abs().compareTo(share.slack()) <= 0
                    && excess.compareTo(left) <= 0
                    && share.room().compareTo(share.needed()) >= 0) {
                share.aimAt(share.room());
                left = left.subtract(excess);
            }
        }
    }

    /** A recorded share, as a part of today's limit, rounded up. */
    private BigInteger lastShare(String cluster) {
        RecordedShares.Share last = recorded.get(cluster);
        Optional<ClusterShare> yardstick = yardstick();
        if (last == null || yardstick.isEmpty()) {
            return last != null && last.amount() == 0 ? BigInteger.ZERO : parts;
        }
        // Each scale is a balance rounded down to a cluster's minutes, so the yardstick's may be up to one too small.
        long scale = scaleOf(yardstick.get()) + (yardstick.get().isMinutes() ? 1 : 0);
        BigInteger divisor = BigInteger.valueOf(last.scale())
                .multiply(BigInteger.valueOf(yardstick.get().whole()));
        return ExactMath.ceilDiv(
                parts.multiply(BigInteger.valueOf(last.amount())).multiply(BigInteger.valueOf(scale)), divisor);
    }

    private long scaleOf(ClusterShare share) {
        RecordedShares.Share last = recorded.get(share.name());
        return last != null
                ? last.scale()
                : Math.max(
                        1,
                        yardstick()
                                .map(known -> ExactMath.scale(share.whole(), scaleOf(known), known.whole()))
                                .orElse(1L));
    }

    /** A cluster in view by which the recorded scales can be related to today's limit. */
    private Optional<ClusterShare> yardstick() {
        return shares.values().stream()
                .filter(share -> share.whole() > 0 && recorded.containsKey(share.name()))
                .findFirst();
    }

    ClusterShare share(String cluster) {
        return requireNonNull(shares.get(cluster));
    }

    private BigInteger notKept() {
        return parts.subtract(sum(kept.values().stream()));
    }

    private BigInteger total(Function<ClusterShare, BigInteger> amount) {
        return sum(shares.values().stream().map(amount));
    }

    private static BigInteger sum(Stream<BigInteger> amounts) {
        return amounts.reduce(BigInteger.ZERO, BigInteger::add);
    }
}
