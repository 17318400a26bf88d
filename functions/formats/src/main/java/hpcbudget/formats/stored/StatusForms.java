package hpcbudget.formats.stored;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.check.Protection;
import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Group;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.policy.ReserveStatus;
import hpcbudget.core.policy.allocation.AllocationStatus;
import hpcbudget.core.policy.corelimit.CoreLimit;
import hpcbudget.core.policy.corelimit.WeeklyDecisions;
import hpcbudget.core.policy.freeze.Freeze;
import hpcbudget.core.policy.funds.FundsStatus;
import hpcbudget.core.policy.funds.MembersStatus;
import hpcbudget.core.policy.paced.PacedStatus;
import hpcbudget.core.report.status.ClusterParts;
import hpcbudget.core.report.status.ClusterStatus;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.status.GroupSummary;
import hpcbudget.core.report.status.HeldJobs;
import hpcbudget.core.report.status.Room;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.mapstruct.BeanMapping;
import org.mapstruct.InheritInverseConfiguration;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;

/** What cycles have found and decided. */
@Mapper(config = SharedForms.class)
public interface StatusForms extends SharedForms {
    record StoredStatus(
            Instant at,
            boolean dryRun,
            List<StoredGroupStatus> groups,
            List<StoredUnallocated> leftovers,
            @Nullable StoredSize resize,
            StoredHeldJobs queues,
            List<StoredChange> changes,
            List<StoredProblem> problems,
            int mailsSent,
            @Nullable List<StoredClusterStatus> clusters) {}

    record StoredClusterStatus(
            String name,
            StoredClusterState state,
            @Nullable Instant answeredAt,
            @Nullable StoredSize resize,
            StoredHeldJobs queues,
            List<StoredChange> changes) {}

    enum StoredClusterState {
        ENFORCED,
        OBSERVED,
        UNREACHABLE,
        NOT_CONNECTED,
        PAUSED,
        RETIRED
    }

    record StoredParts(GroupName group, StoredShareUnit unit, List<StoredPart> parts) {}

    enum StoredShareUnit {
        USD,
        UNITS,
        CORES
    }

    record StoredPart(String cluster, @Nullable Long share, ServiceUnits used) {}

    record StoredGroupStatus(
            SiteForms.StoredGroup group,
            boolean current,
            @Nullable StoredCoreLimit coreLimit,
            @Nullable StoredPaced paced,
            FundForms.@Nullable StoredFundsStatus funds,
            FundForms.@Nullable StoredMembers members,
            @Nullable StoredBalance allocation,
            @Nullable StoredFreeze freeze,
            @Nullable StoredParts clusters,
            List<StoredLimit> rulings,
            @Nullable StoredReserve reserve,
            @Nullable List<StoredGap> gaps,
            @Nullable StoredSummary summary) {}

    record StoredReserve(GroupName group, Money reserved, Money free, Money machineHour, StoredAdmission admits) {}

    record StoredAdmission(
            @Nullable Long cpuMinutes,
            @Nullable Long billingMinutes,
            @Nullable Long nodeMinutes,
            @Nullable Long nodes,
            @Nullable Long maxWallMinutes) {}

    record StoredGap(StoredGapKind kind, String cause, String worstCase) {}

    enum StoredGapKind {
        BYPASS,
        OVERSPEND
    }

    record StoredCoreLimit(
            GroupName group,
            Days window,
            Money budget,
            Money cost,
            Money corePrice,
            Cores defaultLimit,
            Cores byFormula,
            Cores afterStep,
            Cores limit,
            @Nullable Money windowBudget) {}

    record StoredPaced(
            GroupName group,
            LocalDate day,
            Days period,
            @Nullable Boolean covered,
            Money budget,
            Money released,
            LocalDate releasedThrough,
            Money advance,
            Money extra,
            Money posted,
            Money billed,
            Money estimated,
            Money recent,
            StoredPrice price,
            @Nullable LocalDate advanceUntil,
            @Nullable Money billedSoFar) {}

    record StoredSummary(
            StoredStanding standing,
            String headline,
            String advice,
            List<String> details,
            List<MailForms.StoredFigure> figures,
            @Nullable StoredPosition position) {}

    enum StoredStanding {
        FROZEN,
        WAITING,
        RUNNING_SHORT,
        REDUCED,
        RUNNING
    }

    record StoredPosition(
            String unit,
            Days period,
            long budget,
            long spent,
            long weeklyPace,
            @Nullable LocalDate waitsFrom) {}

    record StoredPrice(Money amount, boolean learned) {}

    record StoredBalance(
            SiteForms.StoredAllocation terms,
            LocalDate day,
            ServiceUnits granted,
            ServiceUnits lapsed,
            ServiceUnits posted,
            ServiceUnits usage) {}

    record StoredFreeze(
            GroupName group,
            Instant at,
            String by,
            String reason,
            @Nullable Boolean retired) {}

    record StoredLimit(SlurmForms.StoredProposal proposal, StoredState state, String caveat) {}

    enum StoredState {
        NOT_APPLIED,
        NOT_ENFORCED,
        OBSERVED,
        ENFORCED
    }

    record StoredUnallocated(BillForms.StoredCause cause, Money cost) {}

    record StoredSize(
            long maxWorkers,
            long workersRequested,
            long maxMachines,
            long machines,
            long idleMachines,
            @Nullable Money usdPerHour,
            @Nullable Money usdPerHourAtCeiling,
            SortedMap<String, Long> lowered,
            boolean closed) {}

    record StoredHeldJobs(
            boolean known,
            List<StoredHeldJob> waiting,
            Map<String, List<StoredRoom>> rooms,
            @Nullable Map<String, Map<String, BigDecimal>> weights) {}

    record StoredHeldJob(
            long id,
            Instant submit,
            String account,
            String user,
            long cpus,
            boolean tooWide,
            StoredReason why,
            @Nullable String name,
            @Nullable List<StoredReason> others) {}

    record StoredReason(String limit, String clears, String lifts) {}

    /** Format 1 has only an account's own limits, each as a field. A limit that is no field has none. */
    record StoredRoom(
            SlurmForms.@Nullable StoredField field,
            long left,
            @Nullable StoredRoomLimit limit) {}

    record StoredRoomLimit(StoredScope scope, String holder, String resource, boolean minutes, long most) {}

    enum StoredScope {
        USER,
        ACCOUNT,
        DEFAULT_QOS,
        OTHER_QOS
    }

    record StoredChange(
            SlurmForms.StoredTarget target, String from, String to, StoredChangeCause cause, StoredOutcome outcome) {}

    enum StoredChangeCause {
        DECISION,
        HAND_EDIT,
        RESTORE
    }

    enum StoredOutcome {
        MADE,
        WOULD_BE_MADE,
        FAILED
    }

    record StoredProblem(String key, boolean failure, String title, String message, String fix) {}

    record StoredWeek(LocalDate monday, List<StoredDecision> decisions) {}

    record StoredDecision(Instant at, StoredMode mode, StoredCoreLimit limit) {}

    @Mapping(target = "leftovers", source = "unallocated")
    StoredStatus store(CycleStatus value);

    default StoredGroupStatus store(GroupStatus value) {
        return new StoredGroupStatus(
                store(value.group()),
                value.current(),
                value.under(CoreLimit.class).map(this::store).orElse(null),
                value.under(PacedStatus.class).map(this::store).orElse(null),
                value.under(FundsStatus.class).map(this::store).orElse(null),
                value.under(MembersStatus.class).map(this::store).orElse(null),
                value.under(AllocationStatus.class).map(this::store).orElse(null),
                value.under(Freeze.class).map(this::store).orElse(null),
                value.under(ClusterParts.class).map(this::store).orElse(null),
                value.limits().stream().map(this::store).toList(),
                value.under(ReserveStatus.class).map(this::store).orElse(null),
                value.protection().checked()
                        ? value.protection().caveats().stream().map(this::store).toList()
                        : null,
                value.summary().map(this::store).orElse(null));
    }

    default GroupStatus open(StoredGroupStatus stored) {
        Stream<Optional<? extends PolicyStatus>> statuses = Stream.of(
                Optional.ofNullable(stored.coreLimit()).map(this::open),
                Optional.ofNullable(stored.paced()).map(this::open),
                Optional.ofNullable(stored.reserve()).map(this::open),
                Optional.ofNullable(stored.funds()).map(this::open),
                Optional.ofNullable(stored.members()).map(this::open),
                Optional.ofNullable(stored.allocation()).map(this::open),
                Optional.ofNullable(stored.clusters()).map(this::open),
                Optional.ofNullable(stored.freeze()).map(this::open));
        GroupStatus group = new GroupStatus(
                open(stored.group()),
                stored.current(),
                statuses.<PolicyStatus>flatMap(Optional::stream).toList(),
                stored.rulings().stream().map(this::open).toList(),
                Optional.ofNullable(stored.gaps())
                        .map(gaps -> new Protection(
                                true, gaps.stream().map(this::open).toList()))
                        .orElse(Protection.UNKNOWN));
        return stored.summary() == null ? group : group.with(open(stored.summary()));
    }

    StoredGap store(Protection.Caveat value);

    Protection.Caveat open(StoredGap stored);

    SiteForms.StoredGroup store(Group value);

    Group open(SiteForms.StoredGroup stored);

    StoredCoreLimit store(CoreLimit value);

    /** Format 1 judged every week by the budget in force. */
    @Mapping(target = "windowBudget", defaultExpression = "java(stored.budget())")
    CoreLimit open(StoredCoreLimit stored);

    StoredSummary store(GroupSummary value);

    GroupSummary open(StoredSummary stored);

    @Mapping(target = "covered", conditionExpression = "java(!value.covered())")
    StoredPaced store(PacedStatus value);

    @Mapping(target = "covered", defaultValue = "true")
    PacedStatus open(StoredPaced stored);

    FundForms.StoredFundsStatus store(FundsStatus value);

    FundsStatus open(FundForms.StoredFundsStatus stored);

    FundForms.StoredMembers store(MembersStatus value);

    MembersStatus open(FundForms.StoredMembers stored);

    StoredBalance store(AllocationStatus value);

    AllocationStatus open(StoredBalance stored);

    StoredReserve store(ReserveStatus value);

    ReserveStatus open(StoredReserve stored);

    StoredParts store(ClusterParts value);

    ClusterParts open(StoredParts stored);

    StoredClusterStatus store(ClusterStatus value);

    ClusterStatus open(StoredClusterStatus stored);

    /** A site that lists no clusters stores what it always has. */
    default @Nullable List<StoredClusterStatus> storeClusters(List<ClusterStatus> values) {
        return values.isEmpty() ? null : values.stream().map(this::store).toList();
    }

    default List<ClusterStatus> openClusters(@Nullable List<StoredClusterStatus> stored) {
        return stored == null ? List.of() : stored.stream().map(this::open).toList();
    }

    @Mapping(target = "retired", conditionExpression = "java(value.retired())")
    StoredFreeze store(Freeze value);

    @Mapping(target = "retired", defaultValue = "false")
    Freeze open(StoredFreeze stored);

    StoredLimit store(LimitStatus value);

    LimitStatus open(StoredLimit stored);

    @InheritInverseConfiguration
    CycleStatus open(StoredStatus stored);

    StoredWeek store(WeeklyDecisions value);

    WeeklyDecisions open(StoredWeek stored);

    default HeldJobs open(StoredHeldJobs stored) {
        Map<String, List<Room>> rooms = new TreeMap<>();
        stored.rooms()
                .forEach((account, own) -> rooms.put(
                        account, own.stream().map(room -> open(room, account)).toList()));
        return new HeldJobs(
                stored.known(),
                stored.waiting().stream().map(this::open).toList(),
                rooms,
                requireNonNullElse(stored.weights(), Map.of()));
    }

    default StoredRoom store(Room value) {
        return new StoredRoom(
                value.field()
                        .map(field -> SlurmForms.StoredField.valueOf(field.name()))
                        .orElse(null),
                value.left(),
                storeLimit(value));
    }

    @BeanMapping(ignoreUnmappedSourceProperties = "left")
    StoredRoomLimit storeLimit(Room value);

    private Room open(StoredRoom stored, String account) {
        StoredRoomLimit limit = stored.limit();
        if (limit != null) {
            return new Room(
                    open(limit.scope()),
                    limit.holder(),
                    limit.resource(),
                    limit.minutes(),
                    limit.most(),
                    stored.left());
        }
        SlurmField field = SlurmField.valueOf(requireNonNull(stored.field()).name());
        return new Room(
                Room.Scope.ACCOUNT, account, field.resource(), field.isMinutes(), Long.MAX_VALUE, stored.left());
    }

    Room.Scope open(StoredScope stored);

    @Mapping(target = "name", defaultExpression = "java(Long.toString(stored.id()))")
    @Mapping(target = "others", defaultExpression = "java(List.of())")
    HeldJobs.Waiting open(StoredHeldJob stored);

    List<StoredRoom> storeRooms(List<Room> values);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(CycleStatus.class, StoredStatus.class, this::store, this::open),
                new Form<>(WeeklyDecisions.class, StoredWeek.class, this::store, this::open));
    }
}
