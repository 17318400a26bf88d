package hpcbudget.cli.demo;

import hpcbudget.core.common.Money;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.formats.report.Csv;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;

/** A bill for groups that want more in some weeks than in others, and can spend no more than their limits allow. */
final class InventedBill {
    /** What each group would spend in a day, week by week, if nothing held it back. */
    private static final Map<String, List<Integer>> DEMAND = new TreeMap<>(Map.of(
            "astro", List.of(70, 85, 90, 60, 95, 80, 75, 90),
            "climate", List.of(240, 260, 430, 450, 250, 270, 420, 440),
            "genomics", List.of(110, 125, 120, 135, 210, 130, 115, 120),
            "materials", List.of(20, 0, 35, 40, 60, 190, 230, 220),
            "robotics", List.of(0, 0, 0, 0, 0, 12, 18, 15)));

    /** The same for the groups with funds. */
    private static final Map<String, List<Integer>> FUNDED = new TreeMap<>(
            Map.of("cs101", List.of(3, 6, 8, 10, 9, 12, 14, 11), "neuro", List.of(40, 55, 90, 75, 60, 70, 45, 50)));

    /** Jobs run on dearer machines than the one that sets the limit, which is how a group comes to overspend. */
    private static final Money REAL_CORE_DAY = Money.of("5.10");

    private static final Money HEAD_NODE_DAY = Money.of("4.61");

    private final LocalDate firstDay;
    private final Random noise = new Random(1);
    private final List<List<Object>> lines = new ArrayList<>();
    private final InventedJobs jobs;
    private LocalDate next;

    InventedBill(LocalDate firstDay, InventedJobs jobs) {
        this.jobs = jobs;
        this.firstDay = firstDay;
        this.next = firstDay;
    }

    /** The cost file, after adding the days up to this one under these limits. */
    String through(LocalDate lastDay, List<GroupStatus> limits) {
        for (; !next.isAfter(lastDay); next = next.plusDays(1)) {
            int week = Math.toIntExact(ChronoUnit.WEEKS.between(firstDay, next));
            lines.add(List.of(next, "", HEAD_NODE_DAY));
            DEMAND.forEach((group, demand) -> {
                Money wanted = Money.of(BigDecimal.valueOf(demand.get(week))).scaled(900 + noise.nextInt(200), 1000);
                Money cost = limits.stream()
                        .filter(status -> status.group().name().folded().equals(group))
                        .flatMap(status -> status.under(CoreLimit.class).stream())
                        .map(limit -> REAL_CORE_DAY.times(limit.limit().count()))
                        .filter(wanted::exceeds)
                        .findFirst()
                        .orElse(wanted);
                spend(group, cost);
            });
            FUNDED.forEach((group, demand) -> spend(
                    group,
                    Money.of(BigDecimal.valueOf(demand.get(week))).scaled(80 + next.getDayOfYear() * 17L % 40, 100)));
        }
        return Csv.of(List.of("date", "group", "cost"), lines.stream());
    }

    private void spend(String group, Money cost) {
        lines.add(List.of(next, group, cost));
        jobs.add(next, group, cost);
    }
}
