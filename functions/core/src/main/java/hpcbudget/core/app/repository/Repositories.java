package hpcbudget.core.app.repository;

import hpcbudget.core.app.access.CredentialRepository;
import hpcbudget.core.app.submission.RequestRepository;
import hpcbudget.core.app.submission.SubmissionRepository;
import hpcbudget.core.cluster.ClusterRepository;
import hpcbudget.core.cluster.reconcile.ManagedValueRepository;
import hpcbudget.core.cluster.share.ShareRepository;
import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.ledger.EntryRepository;
import hpcbudget.core.ledger.fund.CapRepository;
import hpcbudget.core.ledger.fund.CheckpointRepository;
import hpcbudget.core.ledger.fund.FundRow;
import hpcbudget.core.metering.RenameRepository;
import hpcbudget.core.metering.bill.Attribution;
import hpcbudget.core.metering.bill.BillRepository;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.metering.history.CostRepository;
import hpcbudget.core.metering.history.SpendHistoryRepository;
import hpcbudget.core.metering.instance.InstanceRepository;
import hpcbudget.core.metering.job.JobRepository;
import hpcbudget.core.metering.job.MemberUsageChanges;
import hpcbudget.core.metering.job.MemberUsageRepository;
import hpcbudget.core.metering.job.UsageRepository;
import hpcbudget.core.metering.machine.MachineRepository;
import hpcbudget.core.metering.meter.MeterRepository;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.PriceRepository;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.policy.allocation.Allocation;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.ClusterSession;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreReader;
import hpcbudget.core.store.StoreSession;
import java.time.Instant;
import java.util.Collection;
import java.util.Optional;

/** Every repository, over one session of the store. Closing it gives up the session's lease. */
public final class Repositories implements AutoCloseable {
    private static final RecordType<BudgetRow.Edit> BUDGETS = new RecordType<>("budgets", BudgetRow.Edit.class);
    private static final RecordType<Allocation.Edit> ALLOCATIONS =
            new RecordType<>("allocations", Allocation.Edit.class);
    private static final RecordType<RateCard.Edit> RATES = new RecordType<>("rates", RateCard.Edit.class).perCluster();

    private static final RecordType<FundRow.Edit> FUNDS = new RecordType<>("funds", FundRow.Edit.class);

    private final StoreSession session;
    private final MemberUsageChanges recorded;
    private final RowHistoryRepository<BudgetRow, ?> budgets;
    private final RowHistoryRepository<Allocation, ?> allocations;

    public Repositories(StoreSession session) {
        this(
                session,
                new MemberUsageChanges(),
                new RowHistoryRepository<>(session, BUDGETS, BudgetRow.Edit::new, BudgetRow::renamed),
                new RowHistoryRepository<>(session, ALLOCATIONS, Allocation.Edit::new, Allocation::renamed));
    }

    private Repositories(
            StoreSession session,
            MemberUsageChanges recorded,
            RowHistoryRepository<BudgetRow, ?> budgets,
            RowHistoryRepository<Allocation, ?> allocations) {
        this.session = session;
        this.recorded = recorded;
        this.budgets = budgets;
        this.allocations = allocations;
    }

    /** For work that changes nothing. It needs no lease, and what it writes stays in memory. */
    public static Repositories reading(StoreReader store) {
        return new Repositories(new DryRunSession(store));
    }

    /** These records, with any further writes kept in memory. */
    public Repositories dryRun() {
        return reading(session);
    }

    /** With only one cluster's jobs, usage, rates and limits. Without this, jobs and usage are the whole site's. */
    public Repositories on(ClusterKey cluster) {
        return new Repositories(new ClusterSession(session, cluster), recorded, budgets, allocations);
    }

    public Repositories on(String cluster) {
        return on(clusters().read().keyOf(cluster));
    }

    public RowHistoryRepository<BudgetRow, ?> budgets() {
        return budgets;
    }

    public RowHistoryRepository<Allocation, ?> allocations() {
        return allocations;
    }

    public RowHistoryRepository<NodeType, ?> rates() {
        return new RowHistoryRepository<>(
                session instanceof ClusterSession ? session : new ClusterSession(session, ClusterKey.FIRST),
                RATES,
                RateCard.Edit::new,
                (rate, names) -> rate);
    }

    public RowHistoryRepository<FundRow, ?> funds() {
        return new RowHistoryRepository<>(session, FUNDS, FundRow.Edit::new, FundRow::renamed);
    }

    public RenameRepository renames() {
        return new RenameRepository(session);
    }

    /** Records which of the last cycle's groups have a new name. It comes before any sheet is accepted. */
    public void noticeRenames(Optional<CycleStatus> last, GroupDirectory groups, Instant now) {
        last.ifPresent(status -> renames().notice(status.directory(), status.at(), groups, now));
    }

    public CapRepository caps() {
        return new CapRepository(session);
    }

    public CheckpointRepository fundCheckpoints() {
        return new CheckpointRepository(session);
    }

    public MemberUsageRepository memberUsage() {
        return new MemberUsageRepository(session, recorded);
    }

    public BillRepository bill(CostRules rules) {
        return new BillRepository(session, rules);
    }

    public JobRepository jobs() {
        return new JobRepository(session, recorded);
    }

    public MachineRepository machines() {
        return new MachineRepository(session);
    }

    public MeterRepository meter() {
        return new MeterRepository(session);
    }

    public CostRepository costs(Attribution attribution) {
        return new CostRepository(session, attribution);
    }

    public InstanceRepository instances() {
        return new InstanceRepository(session);
    }

    public UsageRepository usage() {
        return new UsageRepository(session);
    }

    public SpendHistoryRepository history() {
        return new SpendHistoryRepository(session);
    }

    public PriceRepository prices() {
        return new PriceRepository(session);
    }

    public EntryRepository entries() {
        return new EntryRepository(session);
    }

    public OrderRepository orders() {
        return new OrderRepository(session);
    }

    public DecisionRepository decisions() {
        return new DecisionRepository(session);
    }

    public ManagedValueRepository managedValues() {
        return new ManagedValueRepository(session);
    }

    public ClusterRepository clusters() {
        return new ClusterRepository(session);
    }

    public ShareRepository shares() {
        return new ShareRepository(session);
    }

    public PartitionRepository partitions() {
        return new PartitionRepository(session);
    }

    public ResizeRepository resize() {
        return new ResizeRepository(session);
    }

    public CycleRepository cycles() {
        return new CycleRepository(session);
    }

    public ClosedMonthRepository closedMonths() {
        return new ClosedMonthRepository(session);
    }

    public MailRepository mail() {
        return new MailRepository(session);
    }

    public PageRepository pages() {
        return new PageRepository(session);
    }

    public SubmissionRepository submissions() {
        return new SubmissionRepository(session);
    }

    public RequestRepository requests() {
        return new RequestRepository(session);
    }

    public void removeExpiredCredentials(Instant now) {
        CredentialRepository.removeExpired(session, now);
    }

    public ExportRepository exports() {
        return new ExportRepository(session);
    }

    public Collection<AuditEvent> auditEvents() {
        return session.all(AuditEvent.RECORDS).values();
    }

    StoreSession session() {
        return session;
    }

    @Override
    public void close() {
        session.close();
    }
}
