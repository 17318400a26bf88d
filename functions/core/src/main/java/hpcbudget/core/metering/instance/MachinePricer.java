package hpcbudget.core.metering.instance;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.core.metering.machine.MachinePrice;
import hpcbudget.core.metering.machine.Market;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.PriceCache;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Puts prices on one cycle's machines. A machine keeps the price that it was first given, unless it is Spot. List prices
 * come from the weekly cache, and EC2 is asked once for all Spot prices, and once for all root volumes.
 */
final class MachinePricer {
    private static final int HOURS_IN_MONTH = 730;

    private final InstancePorts ports;
    private final PriceCache prices;
    private final Function<Machine, Optional<Money>> stated;
    private final Map<String, List<Instance>> descriptions;
    private final Set<Problem> problems = new LinkedHashSet<>();

    /** A price that is stated for a machine is not looked up. */
    MachinePricer(
            InstancePorts ports,
            PriceCache prices,
            Function<Machine, Optional<Money>> stated,
            Map<String, List<Instance>> descriptions) {
        this.stated = stated;
        this.ports = ports;
        this.prices = prices;
        this.descriptions = descriptions;
    }

    /** A root volume that went with its instance is taken to be like the others of its compute resource. */
    List<Machine> price(List<Machine> machines, Collection<Machine> recorded) {
        Map<InstanceSource.SpotPool, List<MachinePrice.Step>> spot = spotPrices(machines);
        Map<String, Money> volumes = volumePrices(machines);
        Map<NodePool, Money> usualVolumes = new HashMap<>();
        recorded.forEach(
                machine -> usualVolumes.merge(machine.pool(), machine.price().volumePerHour(), Money::atLeast));
        machines.stream()
                .filter(machine -> volumes.containsKey(machine.instance()))
                .forEach(machine -> usualVolumes.put(machine.pool(), requireNonNull(volumes.get(machine.instance()))));
        return machines.stream()
                .map(machine -> {
                    Money volume = !machine.price().volumePerHour().isZero()
                            ? machine.price().volumePerHour()
                            : volumes.getOrDefault(
                                    machine.instance(),
                                    machine.running()
                                            ? Money.ZERO
                                            : usualVolumes.getOrDefault(machine.pool(), Money.ZERO));
                    return machine.withPrice(new MachinePrice(
                            Stream.concat(machine.price().steps().stream(), newSteps(machine, spot))
                                    .toList(),
                            volume));
                })
                .toList();
    }

    Set<Problem> problems() {
        return problems;
    }

    private Stream<MachinePrice.Step> newSteps(
            Machine machine, Map<InstanceSource.SpotPool, List<MachinePrice.Step>> spot) {
        if (followsSpot(machine)) {
            return whileUp(
                    machine,
                    spot.getOrDefault(
                            new InstanceSource.SpotPool(machine.pool().instanceType(), machine.zone()), List.of()));
        }
        // EC2 has yet to describe a running machine whose market is not known.
        return machine.price().known() || (machine.running() && machine.market() == Market.UNKNOWN)
                ? Stream.empty()
                : fixedPrice(machine).stream().flatMap(price -> MachinePrice.flat(price).steps().stream());
    }

    /** A Capacity Reservation is billed as On-Demand. A Capacity Block is paid for in advance, and EC2 does not say with how much. */
    private Optional<Money> fixedPrice(Machine machine) {
        Optional<String> reservation = descriptionsOf(machine)
                .map(Instance::reservation)
                .filter(id -> !id.isEmpty())
                .findFirst();
        Optional<Money> given =
                reservation.map(ports.rules().reservationPrices()::get).or(() -> stated.apply(machine));
        if (machine.market() != Market.CAPACITY_BLOCK) {
            return given.or(() -> Optional.of(machine.pool().instanceType())
                    .filter(type -> !type.isEmpty())
                    .flatMap(prices::hourly));
        }
        reservation
                .filter(id -> given.isEmpty())
                .ifPresent(id -> problems.add(Problem.warning(
                                "meter/price/" + id,
                                "Capacity Block " + id + " has no price",
                                "EC2 does not say what it cost, so its "
                                        + machine.pool().instanceType()
                                        + " machines are not metered. Give its price, divided by its machines and its hours.")
                        .withFix("machines:\n  ec2:\n    reservations:\n      - {id: " + id + ", usdPerHour: PRICE}")));
        return given;
    }

    private boolean followsSpot(Machine machine) {
        return machine.market() == Market.SPOT && stated.apply(machine).isEmpty();
    }

    private static Stream<MachinePrice.Step> whileUp(Machine machine, List<MachinePrice.Step> history) {
        long start = machine.start().second();
        long inForce = history.stream()
                .mapToLong(MachinePrice.Step::from)
                .filter(from -> from <= start)
                .max()
                .orElse(start);
        return history.stream()
                .filter(step -> machine.start().known()
                        && step.from() >= inForce
                        && (machine.running()
                                || step.from() <= Math.max(start, machine.end().second())));
    }

    private Map<InstanceSource.SpotPool, List<MachinePrice.Step>> spotPrices(List<Machine> machines) {
        List<Machine> spot = machines.stream()
                .filter(machine -> followsSpot(machine) && machine.start().known())
                .toList();
        if (spot.isEmpty()) {
            return Map.of();
        }
        long from = spot.stream()
                .mapToLong(machine -> machine.price().steps().stream()
                        .mapToLong(MachinePrice.Step::from)
                        .reduce(machine.start().second(), Math::max))
                .min()
                .orElseThrow();
        return ask(
                "spot",
                "Spot prices",
                "A Spot machine keeps its last price, and one that has none is not metered yet.",
                () -> ports.ec2()
                        .spotPrices(
                                spot.stream()
                                        .map(machine -> machine.pool().instanceType())
                                        .collect(toSet()),
                                Instant.ofEpochSecond(from)));
    }

    /** By instance, for the machines whose volume has no price yet. */
    private Map<String, Money> volumePrices(List<Machine> machines) {
        Map<String, Instance.Volume> roots = new HashMap<>();
        machines.stream()
                .filter(machine -> machine.price().volumePerHour().isZero())
                .flatMap(this::descriptionsOf)
                .filter(instance -> instance.rootVolume().described() || instance.alive())
                .forEach(instance -> roots.merge(
                        instance.id(), instance.rootVolume(), (one, other) -> one.described() ? one : other));
        Map<String, Instance.Volume> found = ask(
                "volumes",
                "Root volumes",
                "Their cost is not metered yet.",
                () -> ports.ec2()
                        .volumes(roots.values().stream()
                                .filter(volume -> !volume.described())
                                .map(Instance.Volume::id)
                                .toList()));
        Map<String, Money> perHour = new HashMap<>();
        roots.forEach((instance, root) -> Optional.of(found.getOrDefault(root.id(), root))
                .filter(Instance.Volume::described)
                .flatMap(this::hourly)
                .ifPresent(price -> perHour.put(instance, price)));
        return perHour;
    }

    private Optional<Money> hourly(Instance.Volume volume) {
        return prices.priceOf(volume.type() + " storage", () -> ports.ec2().volumePrice(volume.type()))
                .map(price -> price.scaled(volume.gigabytes(), HOURS_IN_MONTH));
    }

    private Stream<Instance> descriptionsOf(Machine machine) {
        return descriptions.getOrDefault(machine.instance(), List.of()).stream();
    }

    private <K, V> Map<K, V> ask(String key, String what, String consequence, Supplier<Map<K, V>> question) {
        try {
            return question.get();
        } catch (UnavailableException failure) {
            problems.add(
                    Problem.warning("meter/" + key, what + " could not be read", failure.reason() + " " + consequence));
            return Map.of();
        }
    }
}
