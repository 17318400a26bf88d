package hpcbudget.core.metering.rate;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.group.Group;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Prices for one cycle. The catalogue is asked about a machine at most once a week, and once in a cycle if it fails. */
public final class PriceCache {
    /** What was read about a machine: its hourly price in millionths of a dollar, or its cores. */
    public record Reading(long value, LocalDate day) {}

    public record Readings(SortedMap<String, Reading> byQuestion) {}

    private static final int HOURS_IN_WEEK = 168;

    // Readings and problems are stored under keys that start with these.
    private static final String PRICE = "price of ";
    private static final String CORES = "cores of ";

    private final PriceRepository store;
    private final InstanceCatalogue catalogue;
    private final CorePrice setting;
    private final LocalDate today;
    private final SortedMap<String, Reading> readings;
    private final Map<String, UnavailableException> failures = new LinkedHashMap<>();

    public PriceCache(PriceRepository store, InstanceCatalogue catalogue, CorePrice setting, LocalDate today) {
        this.store = store;
        this.catalogue = catalogue;
        this.setting = setting;
        this.today = today;
        this.readings = store.read();
    }

    /** The price of one physical core for a week, or nothing if it cannot be had; {@link #problems} then says why. */
    public Optional<Money> coreWeek(Group group) {
        String type = group.instanceType() != null ? group.instanceType() : setting.instanceType();
        if (type == null) {
            return Optional.ofNullable(setting.perWeek());
        }
        return hourly(type).flatMap(price -> cores(type).map(cores -> price.scaled(HOURS_IN_WEEK, cores)));
    }

    public Optional<Money> hourly(String instanceType) {
        return ask(
                        PRICE + name(instanceType),
                        () -> catalogue
                                .hourlyPrice(instanceType, setting.region())
                                .micros())
                .map(Money::new);
    }

    /** Any other list price, which is kept as long as a machine's. */
    public Optional<Money> priceOf(String what, Supplier<Money> lookUp) {
        return ask(PRICE + what, () -> lookUp.get().micros()).map(Money::new);
    }

    public Optional<Long> cores(String instanceType) {
        return ask(CORES + name(instanceType), () -> catalogue.physicalCores(instanceType, setting.region()));
    }

    public List<Problem> problems() {
        List<Problem> problems = new ArrayList<>();
        failures.forEach((question, failure) -> {
            Reading old = readings.get(question);
            String title = "The " + question + " could not be read";
            problems.add(
                    old == null
                            ? Problem.failure(
                                    "price/" + question,
                                    title,
                                    failure.reason() + " Limits that depend on it stay as they are.")
                            : Problem.warning(
                                    "price/" + question,
                                    title,
                                    failure.reason() + " The figure read on " + old.day() + " is used."));
        });
        return problems;
    }

    private String name(String instanceType) {
        return setting.region() == null ? instanceType : instanceType + " in " + setting.region();
    }

    private Optional<Long> ask(String question, LongSupplier answer) {
        Reading known = readings.get(question);
        boolean due = known == null || known.day().isBefore(DateRange.mondayOf(today));
        if (due && !failures.containsKey(question)) {
            try {
                known = new Reading(answer.getAsLong(), today);
            } catch (UnavailableException failure) {
                failures.put(question, failure);
                return Optional.ofNullable(known).map(Reading::value);
            }
            readings.put(question, known);
            store.save(readings);
        }
        return Optional.ofNullable(known).map(Reading::value);
    }
}
