package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.GroupName;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;

/**
 * All that one group's cost is drawn from.
 *
 * @param funds the rows of the sheet of funds, and the periods of its budget
 * @param caps every one that its members have had, in the sequence in which they were set
 * @param firstDay the first whose cost counts, which is no later than any fund or cap in force begins
 */
public record GroupFunds(GroupName group, List<Fund> funds, List<MemberCap> caps, LocalDate firstDay) {
    public GroupFunds {
        firstDay = Stream.concat(
                        funds.stream().map(fund -> fund.row().start()),
                        MemberCap.inForce(caps).values().stream().map(MemberCap::from))
                .reduce(firstDay, DateRange::earlier);
    }

    /** Those of the sheet of funds. */
    public List<FundRow> rows() {
        return funds.stream()
                .filter(fund -> !fund.isBudget() && !fund.overdraws())
                .map(Fund::row)
                .toList();
    }

    public GroupFunds with(FundRow another) {
        return new GroupFunds(
                group,
                Stream.concat(funds.stream(), Stream.of(Fund.of(another))).toList(),
                caps,
                firstDay);
    }
}
