package hpcbudget.core.app.service;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Renames;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.metering.bill.AccountBill;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.rate.UsageLine;
import hpcbudget.core.report.finance.Chargeback;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Draws up a month from a fresh read of its bill, and every group that had a budget in it. It writes nothing. */
public final class ChargebackService {
    /** How many closed months are read again to look for restatements. */
    private static final int MONTHS_RESTATED = 3;

    private static final Comparator<Chargeback.Line> ORDER = Comparator.comparing(Chargeback.Line::month)
            .thenComparing(line -> !line.ofGroup())
            .thenComparing(Chargeback.Line::costCentre)
            .thenComparing(line -> GroupName.fold(line.group()))
            .thenComparing(Chargeback.Line::kind)
            .thenComparing(Chargeback.Line::user);

    private final Settings settings;
    private final Optional<CostSource> source;
    private final Repositories store;
    private final LocalDate today;

    public ChargebackService(Settings settings, Ports ports, Repositories store, LocalDate today) {
        this.settings = settings;
        this.source = ports.costs();
        if (source.isEmpty() && !settings.allOnPremises()) {
            throw new BadInputException("a chargeback needs a bill; add a costs section");
        }
        this.store = store.dryRun();
        this.today = today;
    }

    public Chargeback of(YearMonth month) {
        if (month.atDay(1).isAfter(today)) {
            throw new BadInputException("--month: " + month + " has not begun");
        }
        return store.closedMonths().find(month).orElseGet(() -> open(month));
    }

    private Chargeback open(YearMonth month) {
        store.noticeRenames(store.cycles().status(), settings.directory(today), DateRange.startOf(today.plusDays(1)));
        store.budgets().accept(settings.budgets(), today);
        MonthlyBill bill = read(month, group -> true);
        List<Chargeback.Line> lines = lines(month, bill);
        boolean estimated = bill.account().estimated() || !today.isAfter(month.atEndOfMonth());
        return new Chargeback(
                month,
                source.map(CostSource::basis).orElse("at their clusters' own prices"),
                estimated,
                "",
                bill.account().total().rounded(),
                lines,
                bill.invoice(settings.chargeback().awsAccount()),
                estimated || source.isEmpty()
                        ? null
                        : bill.daysWithoutCost(daysWithJobs(bill.days())).orElse(null));
    }

    /** The month's own lines, and then what corrects the months charged before it. */
    private List<Chargeback.Line> lines(YearMonth month, MonthlyBill bill) {
        SortedMap<YearMonth, List<Chargeback.Line>> charged = chargedBefore(month);
        Map<YearMonth, Spend> read = new HashMap<>(Map.of(month, bill.spend()));
        charged.tailMap(month.minusMonths(MONTHS_RESTATED))
                .forEach((earlier, lines) -> restated(earlier, lines).ifPresent(spend -> read.put(earlier, spend)));
        Map<YearMonth, List<Chargeback.Line>> unread = new HashMap<>(charged);
        unread.keySet().removeAll(read.keySet());

        LocalDate first = (charged.isEmpty() ? month : charged.firstKey()).atDay(1);
        GroupDirectory directory = directory(new DateRange(first, bill.days().last()), group -> true);
        List<Chargeback.Line> drawn =
                new ChargebackLedgers(settings, store, directory, today, first).draw(read, unread);
        List<Chargeback.Line> own = withRefundsAbsorbed(
                drawn.stream().filter(line -> line.month().equals(month)).toList());
        List<Chargeback.Line> adjustments = withRefundsAbsorbed(differences(
                drawn.stream().filter(line -> !line.month().equals(month)),
                charged.values().stream()
                        .flatMap(List::stream)
                        .filter(line -> directory.named(line.group()).isPresent())));
        return Stream.concat(
                        Stream.concat(own.stream(), bill.beside(own).stream()).sorted(ORDER),
                        adjustments.stream().sorted(ORDER))
                .filter(line -> !line.amount().isZero())
                .toList();
    }

    /**
     * What groups have been charged so far for each closed month that may need an adjustment. Those go into the first
     * open month after the last closed one.
     */
    private SortedMap<YearMonth, List<Chargeback.Line>> chargedBefore(YearMonth month) {
        SortedMap<String, Chargeback> closed = store.closedMonths().all();
        SortedMap<YearMonth, List<Chargeback.Line>> charged = new TreeMap<>();
        if (!closed.isEmpty() && closed.lastKey().equals(month.minusMonths(1).toString())) {
            closed.values().forEach(each -> charged.put(each.month(), new ArrayList<>()));
            Renames renames = store.renames().read();
            closed.values().stream()
                    .flatMap(each -> each.lines().stream()
                            .filter(Chargeback.Line::ofGroup)
                            .map(line -> line.chargedTo(renames.presentName(
                                    new GroupName(line.group()), each.month().atDay(1)))))
                    .forEach(line -> charged.computeIfAbsent(line.month(), unused -> new ArrayList<>())
                            .add(line));
        }
        return charged.tailMap(firstThatCanChange(month));
    }

    /** Beyond the months that are read again, only a fund, a move or a refund changes who pays. */
    private YearMonth firstThatCanChange(YearMonth month) {
        return YearMonth.from(Stream.concat(
                        settings.funds().rows().stream().map(FundRow::start),
                        store.entries().all().stream()
                                .flatMap(entry -> entry.costs().stream())
                                .map(LedgerEntry.Cost::day))
                .reduce(month.minusMonths(MONTHS_RESTATED).atDay(1), DateRange::earlier));
    }

    /** A group that has been added since is no restatement, and neither is a bill that has been taken away. */
    private Optional<Spend> restated(YearMonth month, List<Chargeback.Line> charged) {
        Set<String> named =
                charged.stream().map(line -> GroupName.fold(line.group())).collect(toSet());
        MonthlyBill bill = read(
                month,
                group -> group.policy() == PolicyType.NONE
                        || named.contains(group.name().folded()));
        return bill.account().estimated() ? Optional.empty() : Optional.of(bill.spend());
    }

    /** Only a refund or a move names its user, so that a job which is recorded late adjusts nothing. */
    private static List<Chargeback.Line> differences(Stream<Chargeback.Line> now, Stream<Chargeback.Line> charged) {
        Map<Chargeback.Line, Money> sums = new TreeMap<>(ORDER);
        Stream.concat(now, charged.map(line -> line.costing(line.amount().times(-1))))
                .forEach(line -> sums.merge(
                        new Chargeback.Line(
                                line.month(),
                                line.kind(),
                                line.costCentre(),
                                line.group(),
                                line.kind() == Chargeback.Kind.REFUND || line.kind() == Chargeback.Kind.MOVE
                                        ? line.user()
                                        : "",
                                Money.ZERO),
                        line.amount(),
                        Money::plus));
        return sums.entrySet().stream()
                .map(sum -> sum.getKey().costing(sum.getValue()))
                .toList();
    }

    private static List<Chargeback.Line> withRefundsAbsorbed(List<Chargeback.Line> lines) {
        Stream<Chargeback.Line> absorbed = lines.stream()
                .filter(line -> line.kind() == Chargeback.Kind.REFUND)
                .collect(toMap(Chargeback.Line::month, Chargeback.Line::amount, Money::plus))
                .entrySet()
                .stream()
                .map(refunds -> Chargeback.Line.of(
                        refunds.getKey(),
                        Chargeback.Kind.REFUNDS_ABSORBED,
                        refunds.getValue().times(-1)));
        return Stream.concat(lines.stream(), absorbed).toList();
    }

    private MonthlyBill read(YearMonth month, Predicate<Group> alsoIfAddedSince) {
        DateRange days = DateRange.of(month).within(new DateRange(LocalDate.MIN, today));
        List<CostLine> bill = source.map(costs -> costs.read(days)).orElse(List.of());
        Attribution attribution = settings.attribution(today).among(directory(days, alsoIfAddedSince));
        return new MonthlyBill(
                month,
                days,
                bill,
                source.map(costs -> costs.wholeAccount(days)).orElse(AccountBill.NONE),
                store.costs(attribution).spend(bill, days));
    }

    /** On the clusters that have a bill. */
    private Set<LocalDate> daysWithJobs(DateRange days) {
        ClusterRegister clusters = store.clusters().read();
        return store.usage().byCluster(days).entrySet().stream()
                .flatMap(cluster -> cluster.getValue().stream()
                        .filter(line -> line.use().cpuSeconds() > 0)
                        .map(UsageLine::day)
                        .filter(day ->
                                clusters.usdPerUnit(cluster.getKey(), day).isEmpty()))
                .collect(toSet());
    }

    /** Each group as it last stood in those days. */
    private GroupDirectory directory(DateRange days, Predicate<Group> alsoIfAddedSince) {
        Stream<Group> then = store.budgets()
                .read()
                .rowsInForce(days)
                .map(inForce -> inForce.row().group());
        return new GroupDirectory(
                Stream.concat(settings.directory(days.last()).groups().stream().filter(alsoIfAddedSince), then)
                        .toList());
    }
}
