package hpcbudget.core.metering.rate;

import static java.util.Comparator.naturalOrder;

import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.RowVersions;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Finds the rate for a node on a day. A node's name counts before its partition. */
public final class RateCard {
    /** A day's change to the rates, as it is stored. */
    public record Edit(Map<String, List<NodeType>> rows) implements RowHistory.Edit<NodeType> {}

    private record Question(LocalDate day, String partition, String node) {}

    private final RowVersions<NodeType> versions;
    private final LocalDate firstDay;
    private final boolean byName;
    private final boolean minimums;
    private final Map<Question, Optional<NodeType>> answers = new HashMap<>();

    public RateCard(RowVersions<NodeType> versions) {
        this.versions = versions;
        this.firstDay = versions.everyRow()
                .map(type -> type.days().first())
                .min(naturalOrder())
                .orElse(LocalDate.MIN);
        this.byName = versions.everyRow().anyMatch(type -> !type.nodes().isEmpty());
        this.minimums = versions.everyRow().anyMatch(type -> type.rules().hasMinimum());
    }

    /** With no rates, a unit is a core-hour. */
    public static RateCard none() {
        return new RateCard(RowVersions.fixed(List.of()));
    }

    /** With no rates, and before the first of them starts, a unit is a core-hour. */
    public boolean isEmpty(LocalDate day) {
        return versions.current().isEmpty() || day.isBefore(firstDay);
    }

    public List<NodeType> types() {
        return versions.current();
    }

    public boolean looksAtNodeNames() {
        return byName;
    }

    /** Whether any rate has ever had one. */
    public boolean hasMinimums() {
        return minimums;
    }

    /** Slurm combines its weights in one way for the whole cluster. Only a sum never counts less than a rate that sums. */
    public ChargingRules.Combine combineForSlurm() {
        return types().stream().anyMatch(type -> type.rules().combine() == ChargingRules.Combine.SUM)
                ? ChargingRules.Combine.SUM
                : ChargingRules.Combine.MAX;
    }

    public Optional<NodeType> find(LocalDate day, String partition, String node) {
        return answers.computeIfAbsent(
                new Question(day, partition, byName ? node : ""),
                question -> versions.inForceElseNext(day, types -> match(types.values(), question)));
    }

    private static Optional<NodeType> match(Collection<NodeType> types, Question question) {
        return types.stream()
                .filter(type -> type.nodes().stream().anyMatch(pattern -> matches(pattern, question.node())))
                .findFirst()
                .or(() -> types.stream()
                        .filter(type -> type.partitions().contains(question.partition()))
                        .findFirst());
    }

    private static boolean matches(String pattern, String node) {
        return node.matches(Pattern.quote(pattern).replace("*", "\\E.*\\Q"));
    }

    public static RateCard of(RowHistory<NodeType> history) {
        return new RateCard(history.under(NodeType.STORAGE_KEY));
    }

    /** The rates that hold on a day. */
    public Collection<NodeType> inForce(LocalDate day) {
        return versions.inForce(day).values();
    }
}
