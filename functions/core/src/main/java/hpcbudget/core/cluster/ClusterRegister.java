package hpcbudget.core.cluster;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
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

    /** What an administrator has ordered for a cluster. */
    public enum Standing {
        IN_SERVICE,
        /** Its earlier limits are restored, and it is only observed. */
        RELEASED,
        /** It gets no share, and need not answer. */
        RETIRED
    }

    /**
     * One cluster.
     *
     * @param usdPerUnit for a cluster with no bill, its prices by the day on which each was first seen
     */
    public record Entry(String name, Standing standing, SortedMap<LocalDate, Money> usdPerUnit) {
        /** The first price also holds for the days before it. Zero on days for which the cluster has a bill. */
        Money usdPerUnitOn(LocalDate day) {
            SortedMap<LocalDate, Money> soFar = usdPerUnit.headMap(day.plusDays(1));
            return usdPerUnit.isEmpty()
                    ? Money.ZERO
                    : requireNonNull(usdPerUnit.get(soFar.isEmpty() ? usdPerUnit.firstKey() : soFar.lastKey()));
        }

        private Entry rewoundTo(LocalDate today) {
            SortedMap<LocalDate, Money> prices = new TreeMap<>();
            usdPerUnit.forEach((day, price) -> prices.put(DateRange.earlier(day, today), price));
            return new Entry(name, standing, prices);
        }

        private Entry priced(Money price, LocalDate today) {
            SortedMap<LocalDate, Money> prices = new TreeMap<>(usdPerUnit);
            if (!price.equals(usdPerUnitOn(today))) {
                prices.put(today, price);
            }
            return new Entry(name, standing, prices);
        }
    }

    public List<String> names() {
        return clusters.stream().map(Entry::name).toList();
    }

    public boolean hasSeveral() {
        return clusters.size() > 1;
    }

    public Optional<Entry> named(String name) {
        return clusters.stream().filter(each -> each.name().equals(name)).findFirst();
    }

    public boolean isRetired(String name) {
        return named(name).filter(each -> each.standing() == Standing.RETIRED).isPresent();
    }

    public boolean isReleased(String name) {
        return named(name).filter(each -> each.standing() == Standing.RELEASED).isPresent();
    }

    public boolean hasOwnPrices() {
        return clusters.stream().anyMatch(each -> !each.usdPerUnit().isEmpty());
    }

    /** What a service unit cost on a cluster that has no bill. Nothing for one that has. */
    public Optional<Money> usdPerUnit(ClusterKey cluster, LocalDate day) {
        return named(nameOf(cluster)).map(each -> each.usdPerUnitOn(day)).filter(price -> !price.isZero());
    }

    /** Names the prices that hold for the whole past, so that what was summed up under others is summed up again. */
    public String firstPrices() {
        return clusters.stream()
                .filter(each -> !each.usdPerUnit().isEmpty())
                .map(each ->
                        each.name() + " " + each.usdPerUnitOn(LocalDate.MIN).micros() + " ")
                .collect(joining());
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

    /** The name to show beside a job. Empty at a site that has never had several. */
    public String label(ClusterKey key) {
        return hasSeveral() ? nameOf(key) : "";
    }

    /** With a cluster as the configuration has it today. */
    public ClusterRegister listing(String name, Optional<Money> usdPerUnit, LocalDate today) {
        return with(named(name)
                .orElseGet(() -> new Entry(name, Standing.IN_SERVICE, new TreeMap<>()))
                .priced(usdPerUnit.orElse(Money.ZERO), today));
    }

    /** The last price that was seen on a later day holds from today. */
    public ClusterRegister rewoundTo(LocalDate today) {
        return new ClusterRegister(
                clusters.stream().map(each -> each.rewoundTo(today)).toList());
    }

    public ClusterRegister with(Entry cluster, Standing standing) {
        return with(new Entry(cluster.name(), standing, cluster.usdPerUnit()));
    }

    private ClusterRegister with(Entry entry) {
        Map<String, Entry> byName = new LinkedHashMap<>();
        Stream.concat(clusters.stream(), Stream.of(entry)).forEach(each -> byName.put(each.name(), each));
        return new ClusterRegister(List.copyOf(byName.values()));
    }
}
