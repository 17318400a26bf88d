package hpcbudget.formats.config;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.policy.paced.FiscalCalendar;
import hpcbudget.core.policy.paced.PacedRules;
import hpcbudget.formats.input.Spelling;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

record PacedSection(
        Mapping yaml,

        @Key("Its first day. A site whose groups have only funds may leave out the period, and give reserve alone.")
        Optional<LocalDate> start,

        @Key("Its last day.") Optional<LocalDate> end,

        @Key(value = "How far ahead of the calendar a group may spend.", max = 3660, orElse = "28")
        int leadDays,

        @Key("Start another period when one ends.") boolean renew,

        @Key(
                value = "What is carried into it: none, all, or a share of the budget such as 10%.",
                pattern = "none|all|\\d{1,3}%",
                mismatch = "will not do; write none, all, or a share of the budget such as 10%",
                orElse = "none")
        String carry,

        @Key("The first day whose bill is complete, for a site that starts in mid-period.")
        Optional<LocalDate> countFrom,

        @Key("Give no budget for the days before countFrom, in place of an opening spend.")
        boolean prorate,

        @Key("The most cores that a paced group may run at once.")
        Optional<Cores> maxCores,

        @Key("Money on top of a budget.") List<Grant> grants,

        @Key("Admit only jobs whose worst case, on machines that are billed whole, the budget can still pay for.")
        boolean reserve) {
    private static final int MAX_YEARS = 10;

    /** Whether it does no more than give funds a reserve. */
    boolean onlyReserve() {
        return Stream.of("start", "end", "leadDays", "renew", "carry", "countFrom", "prorate", "maxCores", "grants")
                        .noneMatch(yaml::has)
                && yaml.has("reserve");
    }

    PacedRules toRules(List<BudgetRow> sheet) {
        DateRange period = new DateRange(
                start.orElseThrow(() -> yaml.missing("start")), end.orElseThrow(() -> yaml.missing("end")));
        if (period.length() < 1 || period.last().isAfter(period.first().plusYears(MAX_YEARS))) {
            throw yaml.error("end", "a period lasts from a day to " + MAX_YEARS + " years");
        }
        if (countFrom.filter(day -> !period.contains(day)).isPresent()) {
            throw yaml.error("countFrom", "it must lie within " + period + "; for a later period, remove it");
        }
        if (countFrom.isEmpty() && (prorate || sheet.stream().anyMatch(row -> row.openingSpend() != null))) {
            throw yaml.error(
                    "prorating and opening spend need paced.countFrom, the first day whose bill is complete; add it");
        }
        Set<GroupName> groups = sheet.stream().map(row -> row.group().name()).collect(toSet());
        List<PacedRules.TopUp> topUps =
                grants.stream().map(grant -> grant.toTopUp(groups)).toList();
        return new PacedRules(
                new FiscalCalendar(period, renew),
                leadDays,
                carryPercent(),
                countFrom,
                prorate,
                maxCores,
                topUps,
                reserve);
    }

    private OptionalInt carryPercent() {
        return switch (carry) {
            case "all" -> OptionalInt.empty();
            case "none" -> OptionalInt.of(0);
            default -> OptionalInt.of(Integer.parseInt(carry.replace("%", "")));
        };
    }

    record Grant(
            Mapping yaml,
            @Key("Who gets it.") GroupName group,
            @Key("How much.") Money usd,
            @Key("From when.") LocalDate on) {
        PacedRules.TopUp toTopUp(Set<GroupName> groups) {
            if (!groups.contains(group)) {
                String hint = Spelling.hint(group.toString(), new TreeSet<>(groups));
                throw yaml.error("group", group + " is not on the budget sheet; " + hint);
            }
            return new PacedRules.TopUp(group, usd, on);
        }
    }
}
