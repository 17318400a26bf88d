package hpcbudget.core.policy.funds;

import hpcbudget.core.common.Cores;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.ledger.fund.FundCheckpoints;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.ledger.fund.GroupFunds;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.job.DailyUsage;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** What the funds policy reads beyond the inputs that all policies share. */
public interface FundSource {
    /** Whether the group has funds of its own, or a member with a cap. */
    boolean concerns(GroupName group);

    GroupFunds of(GroupName group);

    /** Its rows of the sheet of funds. */
    List<FundRow> rows(GroupName group);

    /** Its members who have a cap. */
    Set<String> capped(GroupName group);

    FundCheckpoints checkpoints();

    DailyCosts costs(Spend spend, DailyUsage usage, LocalDate settled);

    /** The rows that have lately left the sheet. */
    List<FundRow> removed();

    Optional<Cores> maxCores(GroupName group);

    /** The first day from which prices are learned. */
    LocalDate billCompleteFrom();

    /** Whether only work is to be admitted whose worst case the money covers. */
    boolean reserves();

    /** Whether a paced budget's period is followed by another. */
    boolean budgetsRenew();
}
