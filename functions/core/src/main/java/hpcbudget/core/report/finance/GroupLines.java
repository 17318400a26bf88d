package hpcbudget.core.report.finance;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.ledger.fund.FundLine;
import hpcbudget.core.ledger.fund.FundRow;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Turns the cost in a group's ledger into the lines of its months' chargebacks. */
public final class GroupLines {
    private static final Comparator<Chargeback.Line> ORDER = Comparator.comparing(Chargeback.Line::month)
            .thenComparing(Chargeback.Line::kind)
            .thenComparing(Chargeback.Line::costCentre)
            .thenComparing(Chargeback.Line::user);

    private final GroupName group;

    private final SortedMap<Chargeback.Line, Money> sums = new TreeMap<>(ORDER);

    public GroupLines(GroupName group) {
        this.group = group;
    }

    /** Takes a line of cost, and how much of it is for clusters that have no bill. */
    public void add(FundLine line, Money onPremises) {
        Chargeback.Kind kind = switch (line.kind()) {
            case REFUND -> Chargeback.Kind.REFUND;
            case MOVE -> Chargeback.Kind.MOVE;
            default -> Chargeback.Kind.GROUP;
        };
        add(line, kind, line.amount().times(-1).minus(onPremises));
        add(line, Chargeback.Kind.ON_PREMISES, onPremises);
    }

    private void add(FundLine line, Chargeback.Kind kind, Money amount) {
        if (!amount.isZero()) {
            sums.merge(
                    new Chargeback.Line(
                            YearMonth.from(line.day()),
                            kind,
                            line.unfunded() ? FundRow.UNFUNDED : line.code(),
                            group.toString(),
                            line.user(),
                            Money.ZERO),
                    amount,
                    Money::plus);
        }
    }

    /** What is rounded is the running total of each month and kind, so that the cents add up to the group's cost and moves cancel out. */
    public List<Chargeback.Line> lines() {
        Map<Chargeback.Line, Money> totals = new HashMap<>();
        List<Chargeback.Line> lines = new ArrayList<>();
        sums.forEach((line, amount) -> {
            Money total = totals.merge(Chargeback.Line.of(line.month(), line.kind(), Money.ZERO), amount, Money::plus);
            lines.add(line.costing(total.rounded().minus(total.minus(amount).rounded())));
        });
        return lines;
    }
}
