package hpcbudget.core.report.finance;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.ledger.LedgerEntry;
import hpcbudget.core.ledger.fund.FundLine;
import hpcbudget.core.ledger.fund.FundRow;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/**
 * A statement in dollars: a day's cost on one line for each fund that paid, and every other change on its own.
 *
 * @param subject whose it is, in words
 * @param balance what its funds hold at the end; for a member, their cost as a negative amount
 * @param unfunded the cost that no fund has paid by then
 */
public record FundStatement(
        GroupName group, String subject, DateRange days, List<Line> lines, Money balance, Money unfunded) {
    /** The balance is that of the line's fund. */
    public record Line(
            LocalDate day,
            FundLine.Kind kind,
            String fund,
            String code,
            String user,
            Money amount,
            Money balance,
            String note) {}

    private record Key(
            LocalDate day, FundLine.Kind kind, String fund, String code, String user, String entry, String note) {}

    /**
     * Lines before the first day go into each fund's opening balance.
     *
     * @param named the users whom a refund or a move may name
     */
    public static FundStatement of(
            GroupName group,
            String subject,
            DateRange days,
            List<FundLine> drawn,
            LocalDate settled,
            Predicate<String> named) {
        Map<Key, Money> amounts = new LinkedHashMap<>();
        for (FundLine line : drawn) {
            LedgerEntry entry = line.entry();
            Key key = line.day().isBefore(days.first())
                    ? new Key(days.first(), FundLine.Kind.OPENING, line.fund(), "", "", "", "")
                    : new Key(
                            line.day(),
                            line.kind(),
                            line.fund(),
                            line.code(),
                            entry != null && named.test(line.user()) ? line.user() : "",
                            entry == null ? "" : entry.id(),
                            note(line, settled));
            amounts.merge(key, line.amount(), Money::plus);
        }
        Map<String, Money> balances = new HashMap<>();
        List<Line> lines = new ArrayList<>();
        amounts.forEach((key, amount) -> {
            if (!amount.isZero()) {
                lines.add(new Line(
                        key.day(),
                        key.kind(),
                        key.fund(),
                        key.code(),
                        key.user(),
                        amount,
                        balances.merge(key.fund(), amount, Money::plus),
                        key.note()));
            }
        });
        Money unfunded = balances.getOrDefault(FundRow.UNFUNDED, Money.ZERO).times(-1);
        return new FundStatement(
                group,
                subject,
                days,
                lines,
                Money.sum(balances.values().stream()).plus(unfunded),
                unfunded);
    }

    public String title() {
        return "Statement of " + subject + " in US dollars, " + days + ".";
    }

    private static String note(FundLine line, LocalDate settled) {
        LedgerEntry entry = line.entry();
        if (entry != null) {
            return entry.request() + ", by " + entry.by() + " at " + entry.at().truncatedTo(ChronoUnit.SECONDS) + ": "
                    + entry.reason();
        }
        return line.kind() == FundLine.Kind.SPEND && line.day().isAfter(settled) ? "estimated" : line.note();
    }
}
