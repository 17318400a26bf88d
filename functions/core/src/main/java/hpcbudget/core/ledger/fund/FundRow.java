package hpcbudget.core.ledger.fund;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.DatedRow;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.RowHistory;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * A row of the sheet of funds.
 *
 * @param code what finance charges, or empty
 * @param account if it has one, it pays for the jobs under that Slurm account and for no others
 * @param users those whose jobs it pays for; empty for everyone's, as with partitions
 * @param perUser the most that it pays for one user
 * @param leadDays how far ahead of an even pace it may be spent; without it, all is available at once
 */
public record FundRow(
        String name,
        GroupName group,
        Money amount,
        LocalDate start,
        LocalDate end,
        String code,
        @Nullable AccountName account,
        List<String> users,
        List<String> partitions,
        @Nullable Money perUser,
        @Nullable Integer leadDays)
        implements DatedRow {
    /** A day's changes to the sheet, as they are stored. */
    public record Edit(Map<String, List<FundRow>> rows) implements RowHistory.Edit<FundRow> {}

    /** What statements call the budget sheet's money, and cost that no fund pays. No row may have these names. */
    public static final String BUDGET = "budget";

    public static final String UNFUNDED = "unfunded";

    /** One for all users and partitions, under the group's own account. */
    public static FundRow unrestricted(
            String name, GroupName group, Money amount, DateRange days, @Nullable Integer leadDays) {
        return new FundRow(
                name, group, amount, days.first(), days.last(), "", null, List.of(), List.of(), null, leadDays);
    }

    @Override
    public String key() {
        return group.folded() + " " + GroupName.fold(name);
    }

    /** An edit holds for all of the fund's days. */
    @Override
    public @Nullable LocalDate from() {
        return null;
    }

    /** Slurm puts the names of users in lower case, so case does not count here or in a cap. */
    public boolean coversUser(String user) {
        return users.isEmpty() || users.stream().anyMatch(user::equalsIgnoreCase);
    }

    public boolean coversPartition(String partition) {
        return partitions.isEmpty() || partitions.contains(partition);
    }

    int restrictions() {
        return (users.isEmpty() ? 0 : 1) + (partitions.isEmpty() ? 0 : 1);
    }

    public FundRow renamed(UnaryOperator<GroupName> names) {
        return new FundRow(
                name, names.apply(group), amount, start, end, code, account, users, partitions, perUser, leadDays);
    }
}
