package hpcbudget.core.policy;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.Partition;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.group.ActiveOrders;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.reserve.ReserveInputs;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;

/** Everything that a policy may look at. */
public record PolicyInputs(
        Instant now,
        GroupDirectory directory,
        ActiveOrders orders,
        Entries entries,
        Spending spending,
        Prices prices,
        Slurm slurm,
        Optional<ReserveInputs> reserves) {
    /** For a site that keeps no reserves. */
    public PolicyInputs(
            Instant now,
            GroupDirectory directory,
            ActiveOrders orders,
            Entries entries,
            Spending spending,
            Prices prices,
            Slurm slurm) {
        this(now, directory, orders, entries, spending, prices, slurm, Optional.empty());
    }

    /**
     * What groups have spent and used.
     *
     * @param spend nothing if the bill could not be read
     * @param settledThrough the last day whose bill is taken as whole
     * @param usage nothing if the record of jobs is not up to date; a site that keeps none has used nothing
     */
    public record Spending(Optional<Spend> spend, LocalDate settledThrough, Optional<DailyUsage> usage) {
        public static final Spending UNKNOWN = new Spending(Optional.empty(), LocalDate.MIN, Optional.empty());
    }

    /**
     * What use costs.
     *
     * @param coreWeek the weekly price of a core, for each group whose price is known
     * @param listPrices for each partition, the On-Demand price of a service unit on its dearest machine, where known
     */
    public record Prices(RateCard rates, Map<GroupName, Money> coreWeek, Map<String, Money> listPrices) {
        public static Prices ofRates(List<NodeType> rates) {
            return new Prices(new RateCard(RowVersions.fixed(rates)), Map.of(), Map.of());
        }
    }

    /**
     * The cluster.
     *
     * @param cluster nothing if there is none, or it could not be read
     * @param cpusPerCore nothing if it could not be worked out
     * @param ownUsage its part of the last month's usage, where it is one of several
     * @param usdPerUnit its own price, if it has no bill
     */
    public record Slurm(
            Optional<ClusterSnapshot> cluster,
            OptionalInt cpusPerCore,
            Optional<DailyUsage> ownUsage,
            Optional<Money> usdPerUnit) {
        /** For a site's only cluster. */
        public Slurm(Optional<ClusterSnapshot> cluster, OptionalInt cpusPerCore) {
            this(cluster, cpusPerCore, Optional.empty(), Optional.empty());
        }
    }

    public LocalDate today() {
        return DateRange.dayOf(now);
    }

    public Optional<Spend> spend() {
        return spending.spend();
    }

    public Optional<DailyUsage> usage() {
        return spending.usage();
    }

    public RateCard rates() {
        return prices.rates();
    }

    public Optional<ClusterSnapshot> cluster() {
        return slurm.cluster();
    }

    public OptionalInt cpusPerCore() {
        return slurm.cpusPerCore();
    }

    public PolicyInputs with(Entries other) {
        return new PolicyInputs(now, directory, orders, other, spending, prices, slurm, reserves);
    }

    /** Today's rates for a partition's nodes. Slurm may hide those that are powered down, and the partition's name then decides. */
    public Set<NodeType> nodeTypes(ClusterSnapshot cluster, Partition partition) {
        if (rates().isEmpty(today())) {
            return Set.of();
        }
        List<String> names = cluster.nodesOf(partition).stream().map(Node::name).toList();
        return (names.isEmpty() ? Stream.of("") : names.stream())
                .flatMap(name -> rates().find(today(), partition.name(), name).stream())
                .collect(toSet());
    }

    /** For wording, which goes on without a bill. */
    public Spend spendOrNone() {
        return spend().orElseGet(() -> new Spend(DateRange.sevenDaysBefore(today())));
    }

    public PolicyInputs withoutUsage() {
        return new PolicyInputs(
                now,
                directory,
                orders,
                entries,
                new Spending(spending.spend(), spending.settledThrough(), Optional.empty()),
                prices,
                slurm,
                reserves);
    }
}
