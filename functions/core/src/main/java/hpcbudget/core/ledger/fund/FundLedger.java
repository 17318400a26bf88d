package hpcbudget.core.ledger.fund;

import static java.util.stream.Collectors.toSet;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Checksum;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ProRata;
import hpcbudget.core.ledger.BalanceId;
import hpcbudget.core.ledger.Entries;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.metering.job.JobOwner;
import hpcbudget.core.metering.rate.JobAttempt;
import java.time.LocalDate;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Draws one group's cost from its funds, day by day. Every dollar ends in exactly one fund, unfunded or refunded.
 *
 * <p>A refund or a move takes effect on the day of the cost that it concerns, whenever it was entered.
 */
public final class FundLedger {

    private final List<FundAccount> accounts;
    private final Set<String> fundAccounts;
    private final MemberSpend members;
    private final Consumer<FundLine> lines;
    private final Entries entries;
    private final GroupName group;
    private final LocalDate firstDay;
    private Money unfunded = Money.ZERO;
    private Money carried = Money.ZERO;
    private LocalDate today;
    private @Nullable EntriesByDay entered;

    public FundLedger(GroupFunds all, Entries entries, Consumer<FundLine> lines) {
        this.group = all.group();
        this.firstDay = all.firstDay();
        List<Fund> funds = all.funds();
        this.today = all.firstDay().minusDays(1);
        this.members = new MemberSpend(all.caps());
        this.accounts = funds.stream()
                .sorted(Fund.ORDER_OF_PAYING)
                .map(FundAccount::new)
                .toList();
        this.fundAccounts = funds.stream()
                .flatMap(fund -> Stream.ofNullable(fund.row().account()))
                .map(AccountName::name)
                .collect(toSet());
        this.lines = lines;
        this.entries = entries;
    }

    /** Goes on from where it stands, through that day. */
    public FundLedger drawThrough(LocalDate last, DailyCost cost) {
        if (entered == null) {
            // Not before now, because a ledger that resumes from a checkpoint need not read the earlier entries.
            entered = new EntriesByDay(entries, group, today.plusDays(1));
        }
        for (LocalDate day : new DateRange(today.plusDays(1), last).days()) {
            today = day;
            accounts.forEach(this::lapse);
            accounts.forEach(this::grant);
            entered.adjustments(day).forEach(this::adjust);
            DayPayments payments = new DayPayments();
            Money amount = cost.on(day);
            if (!amount.isZero()) {
                SortedMap<JobOwner, Long> weights = cost.weights(day);
                (weights.isEmpty() ? Map.of(JobOwner.NOBODY, amount) : ProRata.of(amount, weights))
                        .forEach((owner, share) -> pay(owner, share, payments));
            }
            entered.corrections(day).forEach(each -> correct(each.entry(), each.cost(), payments));
            if (entered.anyOn(day)) {
                accounts.stream()
                        .filter(account -> account.fund().row().end().isBefore(day))
                        .forEach(this::lapseBalance);
            }
        }
        return this;
    }

    /** In the order in which they pay, without the budget's earlier periods. The advance is what the budget may spend early. */
    public List<FundBalance> balances(Money advance) {
        Optional<FundAccount> budget = latest(FundRow.BUDGET);
        return accounts.stream()
                .filter(account -> !account.fund().isBudget()
                        || budget.map(account::equals).orElse(true))
                .map(account -> account.on(today, advance))
                .toList();
    }

    public Money unfunded() {
        return unfunded;
    }

    /** The last day that it has drawn. */
    public LocalDate day() {
        return today;
    }

    /** Where it stands. That day has to have settled. */
    public FundCheckpoint checkpoint(ToLongFunction<DateRange> costChecksum) {
        return new FundCheckpoint(
                group,
                basis(today, costChecksum),
                begun(today).stream().map(FundAccount::totals).toList(),
                unfunded,
                carried,
                members.totals(),
                members.countedByCaps(today));
    }

    /** Skips to the end of a checkpoint's day, unless something that bears on it has changed. It has to have drawn nothing yet, and gives no lines for what it skips. */
    public boolean resume(FundCheckpoint checkpoint, LocalDate through, ToLongFunction<DateRange> costChecksum) {
        if (checkpoint.basis() != basis(through, costChecksum)) {
            return false;
        }
        Iterator<FundCheckpoint.Totals> totals = checkpoint.funds().iterator();
        begun(through).forEach(account -> account.resume(totals.next()));
        members.resume(checkpoint, through);
        unfunded = checkpoint.unfunded();
        carried = checkpoint.carried();
        today = through;
        return true;
    }

    /** By how much funds have paid more than they had. Only a move, an entry or a restated bill can do that to a fund of the sheet. */
    public Money overdrawn() {
        return Money.sum(accounts.stream()
                .map(account -> account.balance().atMost(Money.ZERO).times(-1)));
    }

    public MemberSpend members() {
        return members;
    }

    /** For a user's jobs under a fund's account, or with none the group's own. Nothing unless a cap or an open fund limits that user. */
    public Optional<Allowance> allowance(String user, @Nullable AccountName under, Money advance) {
        Optional<Money> cap = members.leftOfCap(user, today);
        boolean limited = false;
        Money available = Money.ZERO;
        Money unspent = Money.ZERO;
        for (FundAccount account : accounts) {
            FundRow row = account.fund().row();
            if (Objects.equals(row.account(), under) && account.fund().openOn(today)) {
                limited |= row.perUser() != null || !row.coversUser(user);
                if (row.coversUser(user)) {
                    available = available.plus(
                            account.within(user, account.available(today, advance), cap.orElse(Money.ZERO)));
                    unspent = unspent.plus(account.within(user, account.balance(), cap.orElse(Money.ZERO)));
                }
            }
        }
        if (!limited) {
            return cap.map(left -> new Allowance(under, left, left, true));
        }
        return Optional.of(new Allowance(
                under,
                available.atMost(cap.orElse(available)),
                unspent.atMost(cap.orElse(unspent)),
                cap.isPresent() && !cap.get().exceeds(available)));
    }

    private long basis(LocalDate through, ToLongFunction<DateRange> costChecksum) {
        Checksum checksum = new Checksum()
                .add(firstDay)
                .add(through)
                .add(costChecksum.applyAsLong(new DateRange(firstDay, through)));
        fundAccounts.stream().sorted().forEach(checksum::add);
        begun(through).forEach(account -> account.fund().addTo(checksum, through));
        members.addTo(checksum, through);
        return checksum.add(entries.checksum(BalanceId.dollars(group), through)).value();
    }

    private List<FundAccount> begun(LocalDate by) {
        return accounts.stream()
                .filter(account -> !account.fund().row().start().isAfter(by))
                .toList();
    }

    private void lapse(FundAccount account) {
        if (account.fund().row().end().toEpochDay() + 1 == today.toEpochDay()) {
            Money left = account.balance();
            Money most = account.fund().mostCarried();
            // A debt is carried too, where anything is.
            Money onward = most.isZero() ? Money.ZERO : left.atMost(most);
            carried = carried.plus(onward);
            post(FundLine.Kind.CARRY, account, "", onward.times(-1), null, "to the next period");
            lapseBalance(account);
        }
    }

    private void lapseBalance(FundAccount account) {
        post(
                FundLine.Kind.LAPSE,
                account,
                "",
                account.balance().atLeast(Money.ZERO).times(-1),
                null,
                "unspent on " + account.fund().row().end());
    }

    /** A debit that names no fund takes what each open one has available. Only the first is overdrawn. */
    private void adjust(Entries.Line line) {
        LedgerEntry entry = line.entry();
        String named = entry.fund();
        Optional<FundAccount> first = named == null ? firstOpen() : latest(named);
        first.ifPresent(account -> {
            Money amount = new Money(line.micros());
            Money uncovered = named == null ? amount.times(-1).minus(account.available(today, Money.ZERO)) : Money.ZERO;
            for (FundAccount other : accounts) {
                Money taken = other.equals(account)
                        ? Money.ZERO
                        : uncovered.atMost(other.available(today, Money.ZERO)).atLeast(Money.ZERO);
                post(FundLine.Kind.ADJUSTMENT, other, "", taken.times(-1), entry, "");
                uncovered = uncovered.minus(taken);
                amount = amount.plus(taken);
            }
            post(FundLine.Kind.ADJUSTMENT, account, "", amount, entry, "");
        });
    }

    private void grant(FundAccount account) {
        Fund fund = account.fund();
        if (fund.row().start().equals(today)) {
            post(
                    FundLine.Kind.GRANT,
                    account,
                    "",
                    fund.row().amount(),
                    null,
                    "until " + fund.row().end());
            if (fund.isBudget()) {
                post(FundLine.Kind.CARRY, account, "", carried, null, "from the last period");
                carried = Money.ZERO;
            }
        }
        for (Fund.TopUp topUp : fund.topUps()) {
            if (topUp.day().equals(today)) {
                post(FundLine.Kind.GRANT, account, "", topUp.amount(), null, topUp.note());
            }
        }
    }

    private void pay(JobOwner owner, Money cost, DayPayments payments) {
        Money left = cost;
        for (FundAccount account : accounts) {
            if (!left.isZero() && mayPay(account.fund(), owner)) {
                Money paid = account.pays(owner.user(), left, members.allowedByCaps(owner.user(), today));
                spend(owner, account, paid, payments);
                left = left.minus(paid);
            }
        }
        spend(owner, null, left, payments);
    }

    private void spend(JobOwner owner, @Nullable FundAccount account, Money amount, DayPayments payments) {
        payments.add(owner, account, amount, List.of());
        post(FundLine.Kind.SPEND, account, owner.user(), amount.times(-1), null, "");
    }

    private boolean mayPay(Fund fund, JobOwner owner) {
        AccountName own = fund.row().account();
        return fund.openOn(today)
                && (own == null
                        ? !fundAccounts.contains(owner.account())
                                && fund.row().coversUser(owner.user())
                                && fund.row().coversPartition(owner.partition())
                        : own.name().equals(owner.account()));
    }

    private void correct(LedgerEntry entry, LedgerEntry.Cost cost, DayPayments payments) {
        LedgerEntry.Move move = entry.move();
        FundAccount to = move == null ? null : open(move.to()).orElse(null);
        if (move != null && to == null) {
            return;
        }
        if (!cost.owner().equals(JobOwner.NOBODY)) {
            correctJobs(entry, cost, to, payments);
        } else if (move == null) {
            transfer(entry, firstOpen().orElse(null), null, "", cost.amount());
        } else {
            FundAccount from = latest(move.from()).orElse(null);
            Money paid = from != null ? from.spent() : move.from().equals(FundRow.UNFUNDED) ? unfunded : Money.ZERO;
            Money amount = cost.amount().atMost(paid).atLeast(Money.ZERO);
            transfer(entry, from, to, "", amount);
            payments.take(amount, payment -> Objects.equals(payment.account(), from))
                    .forEach(part -> payments.add(part.owner(), to, part.amount(), part.movedJobs()));
        }
    }

    /** A job's cost is taken back from whoever paid for its owner last. If the bill has shrunk since, no more is taken than was paid. */
    private void correctJobs(LedgerEntry entry, LedgerEntry.Cost cost, @Nullable FundAccount to, DayPayments payments) {
        JobOwner owner = cost.owner();
        List<JobAttempt.Key> jobs =
                entry.move() == null ? entry.jobs() : entry.move().jobs();
        for (DayPayments.Payment part : payments.take(
                cost.amount(),
                payment -> payment.isFor(owner, jobs) && (to == null || !to.equals(payment.account())))) {
            transfer(entry, part.account(), to, owner.user(), part.amount());
            if (to != null) {
                payments.add(owner, to, part.amount(), jobs);
            }
        }
    }

    /** With no fund to take it, the cost is refunded. */
    private void transfer(
            LedgerEntry entry, @Nullable FundAccount from, @Nullable FundAccount to, String user, Money amount) {
        post(to == null ? FundLine.Kind.REFUND : FundLine.Kind.MOVE, from, user, amount, entry, "");
        if (to != null) {
            post(FundLine.Kind.MOVE, to, user, amount.times(-1), entry, "");
        }
    }

    private Optional<FundAccount> firstOpen() {
        return open(FundRow.BUDGET)
                .or(() -> accounts.stream()
                        .filter(account -> account.fund().openOn(today))
                        .findFirst());
    }

    private Optional<FundAccount> open(String name) {
        return latest(name).filter(account -> account.fund().openOn(today));
    }

    /** Each period of a budget has the same name. */
    private Optional<FundAccount> latest(String name) {
        return accounts.stream()
                .filter(account -> account.fund().name().equalsIgnoreCase(name)
                        && !account.fund().row().start().isAfter(today))
                .reduce((earlier, later) -> later);
    }

    private void post(
            FundLine.Kind kind,
            @Nullable FundAccount account,
            String user,
            Money amount,
            @Nullable LedgerEntry entry,
            String note) {
        if (amount.isZero()) {
            return;
        }
        FundLine line = new FundLine(
                today,
                kind,
                account == null ? FundRow.UNFUNDED : account.fund().name(),
                account == null ? "" : account.fund().codeOn(today),
                user,
                amount,
                entry,
                note);
        if (account == null) {
            unfunded = unfunded.minus(amount);
        } else {
            account.post(line);
        }
        members.post(line);
        lines.accept(line);
    }
}
