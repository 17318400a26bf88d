package hpcbudget.core.app.service;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.repository.SiteFunds;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ProRata;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.ledger.fund.DailyCost;
import hpcbudget.core.ledger.fund.FundLedger;
import hpcbudget.core.ledger.fund.FundLine;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.history.Departments;
import hpcbudget.core.metering.history.SpendHistory;
import hpcbudget.core.policy.funds.DailyCosts;
import hpcbudget.core.policy.funds.FundRules;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.finance.GroupLines;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Draws each group's cost from its funds for a chargeback. Unlike in a status, a department bears only its own cost, and no day is estimated. */
final class ChargebackLedgers {
    private final GroupDirectory directory;
    private final SiteFunds funds;
    private final Spend stored;
    private final DailyCosts costs;
    private final Entries entries;

    /** The lines begin no later than {@code from}. */
    ChargebackLedgers(
            Settings settings, Repositories store, GroupDirectory directory, LocalDate today, LocalDate from) {
        SiteFunds.Sheets sheets = settings.fundSheets(today);
        Attribution attribution = sheets.attribution().among(directory);
        FundRules rules = withDeparted(
                sheets.funds(), store.funds().read(), sheets.attribution().directory());
        this.directory = directory;
        this.funds = new SiteFunds(
                new SiteFunds.Sheets(
                        rules,
                        sheets.budgets(),
                        sheets.paced(),
                        sheets.allocationOnly(),
                        new Departments(List.of(), directory, today),
                        attribution,
                        sheets.horizon()),
                store,
                today,
                from);
        SpendHistory past = store.history().read(attribution, funds.horizon());
        this.stored = past.spend();
        this.costs = funds.costs(past.spend(), past.usage(), today);
        this.entries = store.entries().read();
    }

    /**
     * The groups' lines of some months.
     *
     * @param read the spend of those whose bill has been read afresh
     * @param charged the lines so far of the others, whose cost stays what it was, whoever pays it now
     */
    List<Chargeback.Line> draw(Map<YearMonth, Spend> read, Map<YearMonth, List<Chargeback.Line>> charged) {
        SortedSet<YearMonth> months = new TreeSet<>(read.keySet());
        months.addAll(charged.keySet());
        Map<GroupName, Map<LocalDate, Money>> fixed = asCharged(charged);
        List<Chargeback.Line> lines = new ArrayList<>();
        for (Group group : directory.groups()) {
            OnPremisesCharges unbilled = new OnPremisesCharges(costs, group);
            Function<LocalDate, Money> billed = day -> {
                YearMonth month = YearMonth.from(day);
                if (charged.containsKey(month)) {
                    return fixed.getOrDefault(group.name(), Map.of()).getOrDefault(day, Money.ZERO);
                }
                return read.containsKey(month)
                        ? read.get(month).billed(group.name(), new DateRange(day, day))
                        : billOnRecord(group, day);
            };
            lines.addAll(draw(group, unbilled, unbilled.addedTo(billed), months));
        }
        return lines;
    }

    private List<Chargeback.Line> draw(
            Group group, OnPremisesCharges unbilled, DailyCost cost, SortedSet<YearMonth> months) {
        List<FundLine> drawn = new ArrayList<>();
        new FundLedger(funds.of(group.name()), entries, drawn::add)
                .drawThrough(months.last().atEndOfMonth(), cost);
        drawn.removeIf(line -> !line.kind().isCost() || !months.contains(YearMonth.from(line.day())));
        GroupLines lines = new GroupLines(group.name());
        unbilled.split(drawn, cost, lines::add);
        return lines.lines();
    }

    /** The summaries of older months do not tell the bill from use on the premises. */
    private Money billOnRecord(Group group, LocalDate day) {
        return stored.of(group.name(), day).minus(new OnPremisesCharges(costs, group).on(day));
    }

    /** What each group was charged for a month, spread over its days as the bill on record is. */
    private Map<GroupName, Map<LocalDate, Money>> asCharged(Map<YearMonth, List<Chargeback.Line>> charged) {
        Map<GroupName, Map<LocalDate, Money>> byGroup = new HashMap<>();
        charged.forEach((month, lines) -> lines.stream()
                .filter(line -> line.kind() == Chargeback.Kind.GROUP)
                .collect(toMap(line -> new GroupName(line.group()), Chargeback.Line::amount, Money::plus))
                .forEach((group, total) -> byGroup.computeIfAbsent(group, unused -> new HashMap<>())
                        .putAll(spread(group, month, total))));
        return byGroup;
    }

    private Map<LocalDate, Money> spread(GroupName group, YearMonth month, Money total) {
        SortedMap<LocalDate, Long> weights = new TreeMap<>();
        directory
                .named(group.toString())
                .ifPresent(known -> DateRange.of(month)
                        .days()
                        .forEach(
                                day -> weights.put(day, billOnRecord(known, day).micros())));
        if (Money.sum(weights.values().stream().map(Money::new)).rounded().equals(total)) {
            return weights.entrySet().stream().collect(toMap(Map.Entry::getKey, day -> new Money(day.getValue())));
        }
        weights.values().removeIf(micros -> micros <= 0);
        return weights.isEmpty() ? Map.of(month.atEndOfMonth(), total) : ProRata.of(total, weights);
    }

    /** A group that has left the sheets keeps the funds that it last had. */
    private static FundRules withDeparted(FundRules rules, RowHistory<FundRow> history, GroupDirectory listed) {
        Stream<FundRow> departed = history.all().stream()
                .flatMap(row -> row.everyRow().reduce((earlier, later) -> later).stream())
                .filter(row -> listed.named(row.group()).isEmpty());
        return FundRules.of(Stream.concat(rules.rows().stream(), departed).toList());
    }
}
