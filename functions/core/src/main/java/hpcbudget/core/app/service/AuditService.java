package hpcbudget.core.app.service;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.DatedRow;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.Group;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Who changed what. */
public record AuditService(Site site, Actor actor) {
    public record Line(Instant at, String by, String what, String reason) {}

    /** Files carry no author; in a stack, the bucket's versions and CloudTrail say who uploaded them. */
    private static final String CONFIGURATION = "the configuration";

    public AuditService {
        actor.requireFinance("read the audit");
    }

    public List<Line> since(LocalDate first) {
        Repositories store = site.read();
        return Stream.of(
                        edits(
                                store.budgets().read(),
                                row -> "budget of " + row.group().name() + ": "
                                        + row.group().budget().amount() + " a "
                                        + Text.word(row.group().budget().per()) + ", "
                                        + Text.word(row.group().mode()) + details(row)),
                        edits(
                                store.allocations().read(),
                                row -> "allocation of " + row.group() + ": " + row.cores() + ", " + row.start() + " to "
                                        + row.end() + ", burst " + row.burst()),
                        edits(
                                store.rates().read(),
                                row -> "rate of " + row.name() + ": " + row.perHour() + " units a node-hour"),
                        store.entries().all().stream()
                                .map(entry -> new Line(entry.at(), entry.by(), entry.request(), entry.reason())),
                        store.auditEvents().stream()
                                .map(event -> new Line(event.at(), event.by(), event.what(), event.reason())),
                        store.orders().all().stream()
                                .map(order -> new Line(order.at(), order.by(), order.request(), order.reason())))
                .flatMap(each -> each)
                .filter(line -> !DateRange.dayOf(line.at()).isBefore(first))
                .sorted(comparing(Line::at))
                .toList();
    }

    private static String details(BudgetRow row) {
        Group group = row.group();
        return ", " + Text.word(group.policy()) + ", account " + group.account()
                + (row.parent() == null ? "" : ", under " + row.parent())
                + (group.costCentre().isEmpty() ? "" : ", cost centre " + group.costCentre())
                + (group.owners().isEmpty() ? "" : ", mail to " + Text.list(group.owners()));
    }

    /** Terms are kept by the day, so that is as exact as their times are. */
    private static <T extends DatedRow> Stream<Line> edits(RowHistory<T> history, Function<T, String> describe) {
        return history.all().stream().flatMap(terms -> edits(terms, describe));
    }

    private static <T extends DatedRow> Stream<Line> edits(RowVersions<T> terms, Function<T, String> describe) {
        List<Line> lines = new ArrayList<>();
        Set<String> before = Set.of();
        for (Map.Entry<LocalDate, List<T>> version : terms.versions().entrySet()) {
            Instant day = DateRange.startOf(version.getKey());
            Set<String> earlier = before;
            Set<String> after = version.getValue().stream()
                    .map(row -> describe.apply(row) + (row.from() == null ? "" : ", from " + row.from()))
                    .collect(toCollection(LinkedHashSet::new));
            earlier.stream()
                    .filter(row -> !after.contains(row))
                    .forEach(row -> lines.add(new Line(day, CONFIGURATION, "drop " + row, "")));
            after.stream()
                    .filter(row -> !earlier.contains(row))
                    .forEach(row -> lines.add(new Line(day, CONFIGURATION, "set " + row, "")));
            before = after;
        }
        return lines.stream();
    }
}
