package hpcbudget.core.app.service;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toSet;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.metering.bill.AccountBill;
import hpcbudget.core.metering.bill.CostLine;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.metering.bill.ProRata;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.bill.UnallocatedCost;
import hpcbudget.core.report.finance.Chargeback;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Draws up a month from a fresh read of its bill, and every group that had a budget in it. */
public final class ChargebackService {
    /** How many closed months are read again to look for restatements. */
    private static final int MONTHS_RESTATED = 3;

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
        this.store = store;
        this.today = today;
    }

    /** Adjustments go into the first open month after the last closed one. */
    public Chargeback of(YearMonth month) {
        if (month.atDay(1).isAfter(today)) {
            throw new BadInputException("--month: " + month + " has not begun");
        }
        SortedMap<String, Chargeback> closed = store.closedMonths().all();
        Chargeback known = closed.get(month.toString());
        if (known != null) {
            return known;
        }
        Chargeback own = live(month, group -> true);
        List<Chargeback.Line> lines = new ArrayList<>(own.lines());
        if (!closed.isEmpty() && closed.lastKey().equals(month.minusMonths(1).toString())) {
            closed.tailMap(month.minusMonths(MONTHS_RESTATED).toString())
                    .values()
                    .forEach(earlier -> lines.addAll(adjustments(earlier.month(), closed.values())));
        }
        return new Chargeback(month, own.basis(), own.estimated(), "", own.accountTotal(), lines);
    }

    private List<Chargeback.Line> adjustments(YearMonth month, Collection<Chargeback> closed) {
        Map<Chargeback.Line, Money> differences = new LinkedHashMap<>();
        BiConsumer<Chargeback.Line, Money> add = (line, amount) -> differences.merge(
                new Chargeback.Line(month, line.kind(), line.costCentre(), line.group(), "", Money.ZERO),
                amount,
                Money::plus);
        List<Chargeback.Line> charged = closed.stream()
                .flatMap(each -> each.lines().stream())
                .filter(line -> line.month().equals(month))
                .toList();
        Set<String> named =
                charged.stream().map(line -> GroupName.fold(line.group())).collect(toSet());
        // A group that has been added since is no restatement, and neither is a bill that has been taken away.
        Chargeback now = live(
                month,
                group -> group.policy() == PolicyType.NONE
                        || named.contains(group.name().folded()));
        if (now.estimated()) {
            return List.of();
        }
        now.lines().forEach(line -> add.accept(line, line.amount()));
        charged.forEach(line -> add.accept(line, line.amount().times(-1)));
        return differences.entrySet().stream()
                .filter(each -> !each.getValue().isZero())
                .map(each -> new Chargeback.Line(
                        month,
                        each.getKey().kind(),
                        each.getKey().costCentre(),
                        each.getKey().group(),
                        "",
                        each.getValue()))
                .toList();
    }

    private Chargeback live(YearMonth month, Predicate<Group> alsoIfAddedSince) {
        DateRange days = DateRange.of(month).within(new DateRange(LocalDate.MIN, today));
        GroupDirectory directory = directory(days, alsoIfAddedSince);
        List<CostLine> bill = source.map(costs -> costs.read(days)).orElse(List.of());
        AccountBill account = source.map(costs -> costs.wholeAccount(days)).orElse(AccountBill.NONE);
        Spend spend = store.costs(settings.attribution(today).among(directory)).spend(bill, days);
        List<Chargeback.Line> lines = groupLines(month, days, directory, spend);
        Map<Chargeback.Kind, Money> others = new EnumMap<>(Chargeback.Kind.class);
        spend.unallocated(days)
                .forEach(amount -> others.merge(
                        amount.cause().unattributed()
                                ? Chargeback.Kind.UNATTRIBUTED
                                : amount.cause().kind() == UnallocatedCost.Kind.IDLE
                                        ? Chargeback.Kind.IDLE
                                        : Chargeback.Kind.OVERHEAD,
                        amount.cost(),
                        Money::plus));
        others.put(Chargeback.Kind.CREDITS, account.credits());
        others.put(Chargeback.Kind.TAX, account.tax());
        others.put(
                Chargeback.Kind.OTHER_SERVICES,
                bill.stream()
                        .map(CostLine::amount)
                        .reduce(account.total().minus(account.credits()).minus(account.tax()), Money::minus));
        others.forEach((kind, amount) -> lines.add(new Chargeback.Line(month, kind, "", "", "", cents(amount))));
        lines.add(new Chargeback.Line(
                month,
                Chargeback.Kind.ROUNDING,
                "",
                "",
                "",
                lines.stream().map(Chargeback.Line::amount).reduce(cents(account.total()), Money::minus)));
        lines.addAll(OnPremisesCharges.of(store).lines(month, days, directory));
        lines.removeIf(line -> line.amount().isZero());
        return new Chargeback(
                month,
                source.map(CostSource::basis).orElse("at their clusters' own prices"),
                account.estimated() || !today.isAfter(month.atEndOfMonth()),
                "",
                cents(account.total()),
                lines);
    }

    /** A group's cost is shared among its users by their service units. */
    private List<Chargeback.Line> groupLines(YearMonth month, DateRange days, GroupDirectory directory, Spend spend) {
        Map<String, SortedMap<String, Long>> users = new HashMap<>();
        OnPremisesCharges onPremises = OnPremisesCharges.of(store);
        store.jobs().visit(days, job -> {
            long units = onPremises.billedUnits(job, days);
            if (units > 0) {
                users.computeIfAbsent(job.payer(), unused -> new TreeMap<>())
                        .merge(job.attempt().user(), units, Long::sum);
            }
        });
        List<Chargeback.Line> lines = new ArrayList<>();
        for (Group group : directory.groups().stream()
                .sorted(comparing(Group::costCentre).thenComparing(Group::name))
                .toList()) {
            ProRata.of(
                            cents(spend.of(group.name(), days)),
                            users.getOrDefault(group.account().name(), new TreeMap<>(Map.of("", 1L))))
                    .forEach((user, share) -> lines.add(new Chargeback.Line(
                            month,
                            Chargeback.Kind.GROUP,
                            group.costCentre(),
                            group.name().toString(),
                            user,
                            share)));
        }
        return lines;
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

    private static Money cents(Money amount) {
        return Money.of(amount.toTheCent());
    }
}
