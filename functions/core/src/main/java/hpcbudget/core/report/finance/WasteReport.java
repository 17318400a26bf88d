package hpcbudget.core.report.finance;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.meter.CostBearer;
import hpcbudget.core.metering.meter.MeterDay;
import hpcbudget.core.metering.meter.Waste;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * What booting, idling and unused cores have cost, at the meter's prices.
 *
 * @param lines the most wasteful first
 * @param advice the one change that would have saved most, if any would have saved a cent
 */
public record WasteReport(List<Line> lines, Optional<Advice> advice) {
    private static final Money CENT = Money.of("0.01");

    /**
     * One group's jobs and machines in one queue.
     *
     * @param group nothing for an account with no budget, and for empty machines that are no group's
     */
    public record Line(Optional<GroupName> group, String name, String queue, Waste waste) {}

    public enum Change {
        HALF_SIZE("an instance type of half the size", waste -> waste.savings().halfSize()),
        QUARTER_SIZE(
                "an instance type of a quarter of the size",
                waste -> waste.savings().quarterSize()),
        SHORTER_IDLE_TIME("half the idle time", waste -> waste.savings().halfIdleTime()),
        SHORTER_TIME_LIMITS("time limits of one day", waste -> waste.savings().dayLimit()),
        FEWER_STATIC_NODES("stopping the machines that stay up without work", Waste::empty);

        private final String words;

        @SuppressWarnings("ImmutableEnumChecker") // Each only reads its argument.
        private final Function<Waste, Money> saves;

        Change(String words, Function<Waste, Money> saves) {
            this.words = words;
            this.saves = saves;
        }
    }

    public record Advice(Change change, String queue, Money saves) {
        public String sentence() {
            return (queue.isEmpty() ? "Where the queue is not known" : "In " + queue) + ", " + change.words
                    + " would have saved up to " + saves + ".";
        }
    }

    public static WasteReport of(Stream<MeterDay.WasteLine> metered, GroupDirectory directory) {
        Map<Line, Waste> totals = new LinkedHashMap<>();
        metered.forEach(line -> totals.merge(heading(line.bearer(), directory), line.waste(), Waste::plus));
        return of(totals.entrySet().stream()
                .filter(each -> !each.getValue().total().isZero())
                .map(each -> new Line(
                        each.getKey().group(),
                        each.getKey().name(),
                        each.getKey().queue(),
                        each.getValue()))
                .sorted(comparing((Line line) -> line.waste().wasted()).reversed())
                .toList());
    }

    /** These lines alone, with the change that would have saved most on them. */
    public WasteReport only(Predicate<Line> wanted) {
        return of(lines.stream().filter(wanted).toList());
    }

    public WasteReport of(GroupName group) {
        return only(line -> line.group().equals(Optional.of(group)));
    }

    public Waste total() {
        return lines.stream().map(Line::waste).reduce(Waste.NONE, Waste::plus);
    }

    public static WasteReport of(List<Line> lines) {
        Map<String, Waste> byQueue = lines.stream().collect(toMap(Line::queue, Line::waste, Waste::plus, TreeMap::new));
        return new WasteReport(
                lines,
                byQueue.entrySet().stream()
                        .flatMap(queue -> Stream.of(Change.values())
                                .map(change ->
                                        new Advice(change, queue.getKey(), change.saves.apply(queue.getValue()))))
                        .filter(advice -> !CENT.exceeds(advice.saves()))
                        .max(comparing(Advice::saves)));
    }

    private static Line heading(CostBearer bearer, GroupDirectory directory) {
        Optional<GroupName> group = bearer.group(directory).map(Group::name);
        String otherwise = !bearer.tag().isEmpty()
                ? bearer.tag()
                : bearer.kind() == CostBearer.Kind.IDLE ? "(no group)" : directory.nameOf(bearer.payer());
        return new Line(
                group,
                group.map(GroupName::toString).orElse(otherwise),
                bearer.pool().queue(),
                Waste.NONE);
    }
}
