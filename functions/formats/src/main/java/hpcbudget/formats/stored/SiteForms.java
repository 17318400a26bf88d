package hpcbudget.formats.stored;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Renames;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.policy.allocation.Allocation;
import hpcbudget.formats.config.ConfigurationFiles;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.mapstruct.Mapper;

/** What a site has decided: its files, and each day's edits of budgets, allocations and rates. */
@Mapper(config = SharedForms.class)
public interface SiteForms extends SharedForms {
    record StoredFiles(
            String yaml, @Nullable String sheet, @Nullable Map<String, String> others) {}

    record StoredRenames(List<StoredRename> all) {}

    record StoredRename(GroupName from, GroupName to, Instant at) {}

    record StoredBudgets(Map<String, List<StoredBudgetRow>> rows) {}

    record StoredBudgetRow(
            StoredGroup group,
            @Nullable LocalDate from,
            @Nullable LocalDate until,
            @Nullable Money openingSpend,
            @Nullable Cores maxCores,
            @Nullable Long maxGpus,
            @Nullable GroupName parent) {}

    record StoredGroup(
            GroupName name,
            AccountName account,
            List<EmailAddress> owners,
            StoredMode mode,
            StoredBudget budget,
            StoredPolicy policy,
            @Nullable String instanceType,
            String costCentre) {}

    record StoredBudget(Money amount, StoredPer per) {}

    enum StoredPer {
        WEEK,
        YEAR
    }

    enum StoredPolicy {
        CORE_LIMIT,
        PACED,
        FUNDS,
        NONE
    }

    record StoredAllocations(Map<String, List<StoredAllocation>> rows) {}

    record StoredAllocation(
            GroupName group,
            Cores cores,
            LocalDate start,
            LocalDate end,
            int burst,
            long storageGb,
            StoredAllocationRules rules,
            @Nullable LocalDate from) {}

    record StoredAllocationRules(int openingDays, int windowDays, int drainFactor) {}

    record StoredRates(Map<String, List<StoredRate>> rows) {}

    record StoredRate(
            String name,
            List<String> partitions,
            List<String> nodes,
            long cpus,
            long memoryMb,
            long gpus,
            ServiceUnits perHour,
            boolean wholeNode,
            @Nullable StoredChargingRules rules,
            @Nullable LocalDate from,
            @Nullable Money usdPerHour) {}

    StoredFiles store(ConfigurationFiles value);

    ConfigurationFiles open(StoredFiles stored);

    StoredRenames store(Renames value);

    Renames open(StoredRenames stored);

    StoredBudgets store(BudgetRow.Edit value);

    BudgetRow.Edit open(StoredBudgets stored);

    StoredAllocations store(Allocation.Edit value);

    Allocation.Edit open(StoredAllocations stored);

    StoredRates store(RateCard.Edit value);

    RateCard.Edit open(StoredRates stored);

    List<StoredBudgetRow> storeBudgets(List<BudgetRow> values);

    List<BudgetRow> openBudgets(List<StoredBudgetRow> stored);

    List<StoredAllocation> storeAllocations(List<Allocation> values);

    List<Allocation> openAllocations(List<StoredAllocation> stored);

    List<StoredRate> storeRates(List<NodeType> values);

    List<NodeType> openRates(List<StoredRate> stored);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(ConfigurationFiles.class, StoredFiles.class, this::store, this::open),
                new Form<>(Renames.class, StoredRenames.class, this::store, this::open),
                new Form<>(BudgetRow.Edit.class, StoredBudgets.class, this::store, this::open),
                new Form<>(Allocation.Edit.class, StoredAllocations.class, this::store, this::open),
                new Form<>(RateCard.Edit.class, StoredRates.class, this::store, this::open));
    }
}
