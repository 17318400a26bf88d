package hpcbudget.formats.stored;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.ledger.fund.FundCheckpoint;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.ledger.fund.MemberCap;
import hpcbudget.core.metering.job.MemberUsage;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mapstruct.Mapper;

/** Funds, members' caps, and use by member. */
@Mapper(config = SharedForms.class)
public interface FundForms extends SharedForms {
    record StoredFunds(Map<String, List<StoredFund>> rows) {}

    record StoredFund(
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
            @Nullable Integer leadDays) {}

    record StoredCap(
            GroupName group,
            String user,
            @Nullable Money amount,
            LocalDate from,
            Instant at,
            String by,
            String reason) {}

    record StoredFundsStatus(
            GroupName group,
            Days days,
            List<StoredFundBalance> funds,
            Money unfunded,
            Money posted,
            Money weeklyPace,
            StatusForms.StoredPrice price) {}

    record StoredFundBalance(
            String name,
            String code,
            Days days,
            Money amount,
            Money spent,
            Money lapsed,
            Money available,
            Money lapsing,
            boolean open,
            @Nullable AccountName account) {}

    record StoredMembers(GroupName group, List<StoredMember> members) {}

    record StoredMember(String name, Money spent, List<StoredAllowance> allowances) {}

    record StoredAllowance(@Nullable AccountName account, Money available, Money unspent, boolean capped) {}

    record StoredMemberUsage(long basis, List<StoredMemberLine> lines) {}

    record StoredMemberLine(
            String payer, StoredOwner owner, StoredClusterKey cluster, ServiceUnits units, long cpuSeconds) {}

    record StoredClusterKey(String suffix) {}

    record StoredOwner(String account, String user, String partition) {}

    record StoredCheckpoints(List<StoredCheckpoint> groups) {}

    record StoredCheckpoint(
            GroupName group,
            long basis,
            List<StoredTotals> funds,
            Money unfunded,
            Money carried,
            Map<String, Money> members,
            List<Money> caps) {}

    record StoredTotals(Money amount, Money spent, Money lapsed, Map<String, Money> spentByUser) {}

    StoredCheckpoints store(FundCheckpoint.Batch value);

    FundCheckpoint.Batch open(StoredCheckpoints stored);

    StoredFunds store(FundRow.Edit value);

    FundRow.Edit open(StoredFunds stored);

    List<StoredFund> storeFunds(List<FundRow> values);

    List<FundRow> openFunds(List<StoredFund> stored);

    StoredCap store(MemberCap value);

    MemberCap open(StoredCap stored);

    StoredMemberUsage store(MemberUsage value);

    MemberUsage open(StoredMemberUsage stored);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(FundRow.Edit.class, StoredFunds.class, this::store, this::open),
                new Form<>(FundCheckpoint.Batch.class, StoredCheckpoints.class, this::store, this::open),
                new Form<>(MemberCap.class, StoredCap.class, this::store, this::open),
                new Form<>(MemberUsage.class, StoredMemberUsage.class, this::store, this::open));
    }
}
