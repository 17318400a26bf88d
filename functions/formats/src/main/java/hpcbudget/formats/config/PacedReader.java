package hpcbudget.formats.config;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.policy.paced.FiscalCalendar;
import hpcbudget.core.policy.paced.PacedRules;
import hpcbudget.formats.input.Spelling;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/** Reads the {@code paced} section. */
final class PacedReader {
    private static final int MAX_YEARS = 10;

    private PacedReader() {}

    static Optional<PacedRules> read(Section root, List<BudgetRow> budgets) {
        Section paced = root.section(
                "paced", "start", "end", "leadDays", "renew", "carry", "countFrom", "prorate", "maxCores", "grants");
        if (!root.has("paced")) {
            if (budgets.stream().anyMatch(row -> row.group().policy() == PolicyType.PACED)) {
                throw root.error(
                        root.has("policy") ? "policy" : "budgets",
                        "paced budgets need a period; add paced: {start: 2025-01-01, end: 2025-12-31}");
            }
            return Optional.empty();
        }
        DateRange period = new DateRange(paced.required("start", Scalars::date), paced.required("end", Scalars::date));
        if (period.length() < 7 || period.last().isAfter(period.first().plusYears(MAX_YEARS))) {
            throw paced.error("end", "a period lasts from a week to " + MAX_YEARS + " years");
        }
        Optional<LocalDate> countFrom = paced.optional("countFrom", Scalars::date);
        boolean prorate = paced.optional("prorate", Scalars::flag).orElse(false);
        if (countFrom.filter(day -> !period.contains(day)).isPresent()) {
            throw paced.error("countFrom", "it must lie within " + period + "; for a later period, remove it");
        }
        if (countFrom.isEmpty() && (prorate || budgets.stream().anyMatch(row -> row.openingSpend() != null))) {
            throw paced.error(
                    "prorating and opening spend need paced.countFrom, the first day whose bill is complete; add it");
        }
        Set<GroupName> groups = budgets.stream().map(row -> row.group().name()).collect(toSet());
        return Optional.of(new PacedRules(
                new FiscalCalendar(
                        period, paced.optional("renew", Scalars::flag).orElse(false)),
                paced.number("leadDays", 0, 3660).orElse(PacedRules.DEFAULT_LEAD_DAYS),
                paced.optional("carry", PacedReader::carry).orElse(OptionalInt.of(0)),
                countFrom,
                prorate,
                paced.optional("maxCores", Scalars.between(0, 10_000_000)).map(Cores::new),
                paced.sections("grants", "group", "usd", "on").stream()
                        .map(grant -> grant(grant, groups))
                        .toList()));
    }

    private static OptionalInt carry(String text) {
        if (!text.matches("none|all|\\d{1,3}%")) {
            throw new IllegalArgumentException(
                    Text.quote(text) + " will not do; write none, all, or a share of the budget such as 10%");
        }
        return text.equals("all")
                ? OptionalInt.empty()
                : OptionalInt.of(text.equals("none") ? 0 : Integer.parseInt(text.replace("%", "")));
    }

    private static PacedRules.TopUp grant(Section grant, Set<GroupName> groups) {
        GroupName group = grant.required("group", GroupName::new);
        if (!groups.contains(group)) {
            throw grant.error(
                    "group",
                    group + " is not on the budget sheet; " + Spelling.hint(group.toString(), new TreeSet<>(groups)));
        }
        return new PacedRules.TopUp(group, grant.required("usd", Scalars::price), grant.required("on", Scalars::date));
    }
}
