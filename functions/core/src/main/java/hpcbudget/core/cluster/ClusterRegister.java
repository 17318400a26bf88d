package hpcbudget.core.cluster;

import static java.util.Objects.requireNonNull;

import hpcbudget.core.common.Money;
import hpcbudget.core.store.ClusterKey;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Every cluster that a site has listed, in the order in which they came. The first has what was recorded before there was a list. */
public record ClusterRegister(List<Entry> clusters) {
    public static final ClusterRegister EMPTY = new ClusterRegister(List.of());

    /**
     * One cluster.
     *
     * @param usdPerUnit for a cluster with no bill, its prices by the day on which each was first seen
     */
    public record Entry(String name, boolean retired, SortedMap<LocalDate, Money> usdPerUnit) {
        /** The first price also holds for the days before it. Zero on days for which the cluster has a bill. */
        public Money usdPerUnitOn(LocalDate day) {
            SortedMap<LocalDate, Money> soFar = usdPerUnit.headMap(day.plusDays(1));
            return usdPerUnit.isEmpty()
                    ? Money.ZERO
                    : requireNonNull(usdPerUnit.get(soFar.isEmpty() ? usdPerUnit.firstKey() : soFar.lastKey()));
        }

        private Entry priced(Money price, LocalDate today) {
            SortedMap<LocalDate, Money> prices = new TreeMap<>(usdPerUnit);
            if (!price.equals(usdPerUnitOn(today))) {
                prices.put(today, price);
            }
            return new Entry(name, retired, prices);
        }
    }

    public List<String> names() {
        return clusters.stream().map(Entry::name).toList();
    }

    public Optional<Entry> named(String name) {
        return clusters.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    public boolean isRetired(String name) {
        return named(name).filter(Entry::retired).isPresent();
    }

    public ClusterKey keyOf(String name) {
        return name.isEmpty() || clusters.isEmpty() || clusters.get(0).name().equals(name)
                ? ClusterKey.FIRST
                : ClusterKey.named(name);
    }

    /** Empty at a site that has never listed its clusters. */
    public String nameOf(ClusterKey key) {
        return key.equals(ClusterKey.FIRST) && !clusters.isEmpty()
                ? clusters.get(0).name()
                : key.name();
    }

    /** With a cluster as the configuration has it today. */
    public ClusterRegister listing(String name, Optional<Money> usdPerUnit, LocalDate today) {
        return with(named(name)
                .orElseGet(() -> new Entry(name, false, new TreeMap<>()))
                .priced(usdPerUnit.orElse(Money.ZERO), today));
    }

    public ClusterRegister retiring(Entry cluster, boolean retired) {
        return with(new Entry(cluster.name(), retired, cluster.usdPerUnit()));
    }

    private ClusterRegister with(Entry entry) {
        Map<String, Entry> byName = new LinkedHashMap<>();
        Stream.concat(clusters.stream(), Stream.of(entry)).forEach(each -> byName.put(each.name(), each));
        return new ClusterRegister(List.copyOf(byName.values()));
    }
}
