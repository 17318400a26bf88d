package hpcbudget.core.metering.machine;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.Money;
import java.util.List;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BinaryOperator;
import java.util.stream.Stream;

/**
 * What a machine costs for an hour.
 *
 * @param steps in order of time; none if the price is not known. The first also covers the time before it.
 * @param volumePerHour the root volume, which is added to each step
 */
public record MachinePrice(List<Step> steps, Money volumePerHour) {
    public static final MachinePrice UNKNOWN = new MachinePrice(List.of(), Money.ZERO);

    private static final long HOUR = 3600;

    /** The price from one second of the epoch on. Only a Spot machine has more than one. */
    public record Step(long from, Money perHour) {}

    public MachinePrice {
        steps = List.copyOf(
                steps.size() < 2
                        ? steps
                        : steps.stream()
                                .collect(toMap(
                                        Step::from,
                                        step -> step,
                                        BinaryOperator.maxBy(comparing(Step::perHour)),
                                        TreeMap::new))
                                .values());
    }

    public static MachinePrice flat(Money perHour) {
        return new MachinePrice(List.of(new Step(0, perHour)), Money.ZERO);
    }

    public boolean known() {
        return !steps.isEmpty();
    }

    /** The last price that is known, with the volume. */
    public Optional<Money> latest() {
        return known() ? Optional.of(steps.get(steps.size() - 1).perHour().plus(volumePerHour)) : Optional.empty();
    }

    /** The cost of the time between two seconds, rounded down to a millionth of a dollar. */
    public Money between(long from, long to) {
        long microsTimesHour = 0;
        for (int index = 0; index < steps.size(); index++) {
            long first = index == 0 ? from : Math.max(from, steps.get(index).from());
            long last = index == steps.size() - 1
                    ? to
                    : Math.min(to, steps.get(index + 1).from());
            long perHour = steps.get(index).perHour().micros() + volumePerHour.micros();
            microsTimesHour = Math.addExact(microsTimesHour, Math.multiplyExact(perHour, Math.max(0, last - first)));
        }
        return new Money(microsTimesHour / HOUR);
    }

    MachinePrice merge(MachinePrice other) {
        return new MachinePrice(
                Stream.concat(steps.stream(), other.steps.stream()).toList(),
                volumePerHour.atLeast(other.volumePerHour));
    }
}
