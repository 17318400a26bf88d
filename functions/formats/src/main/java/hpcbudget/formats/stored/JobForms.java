package hpcbudget.formats.stored;

import com.fasterxml.jackson.annotation.JsonFormat;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.job.JobCollector;
import hpcbudget.core.metering.job.JobDay;
import hpcbudget.core.metering.job.JobKeyScheme;
import hpcbudget.core.metering.job.JobShard;
import hpcbudget.core.metering.job.SetAsideJobRepository;
import hpcbudget.core.metering.job.WeeklyUsage;
import hpcbudget.core.metering.rate.JobAttempt;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;
import org.mapstruct.Mapper;

/** Jobs and their totals. There are millions of rows, so each is an array, in the order of its components. */
@Mapper(config = SharedForms.class)
public interface JobForms extends SharedForms {
    record StoredJobs(LocalDate day, List<StoredJob> jobs) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredJob(StoredAttempt attempt, List<StoredUsageLine> lines) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredAttempt(
            String cluster,
            String rawId,
            String id,
            String account,
            String user,
            String partition,
            String qos,
            String state,
            long submit,
            long start,
            long end,
            long elapsed,
            long timeLimit,
            StoredResources resources,
            String nodeList) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredResources(long cpus, long memoryMb, long gpus, long nodes, long billing) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredUsageLine(LocalDate day, String account, StoredPool pool, StoredAmounts use) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredPool(String queue, String resource, String instanceType) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredAmounts(
            ServiceUnits units,
            ServiceUnits coreHours,
            long cpuSeconds,
            long billingSeconds,
            long nodeSeconds,
            long unpricedCpuSeconds) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredJobKey(String rawId, long time) {}

    record StoredUsage(List<StoredUsageLine> lines) {}

    record StoredContents(List<List<StoredJobKey>> closed) {}

    record StoredSpan(Days days) {}

    record StoredUnpriced(SortedSet<String> partitions, List<SiteForms.StoredRate> rates) {}

    record StoredJobCursor(
            String cluster,
            LocalDate firstDay,
            Instant through,
            @Nullable Instant readAt) {}

    record StoredKeying(List<StoredWay> ways) {}

    record StoredWay(String question, String answer, Days days) {}

    record StoredSetAsideRows(SortedMap<String, StoredSetAsideRow> byId) {}

    record StoredSetAsideRow(StoredSetAsideJob job, LocalDate lastSeen) {}

    record StoredSetAsideJob(String rawId, String account, String reason, boolean ended) {}

    StoredSetAsideRows store(SetAsideJobRepository.Rows value);

    SetAsideJobRepository.Rows open(StoredSetAsideRows stored);

    StoredJobs store(JobDay value);

    JobDay open(StoredJobs stored);

    StoredUsage store(WeeklyUsage value);

    WeeklyUsage open(StoredUsage stored);

    StoredContents store(JobShard.Contents value);

    JobShard.Contents open(StoredContents stored);

    StoredSpan store(JobShard.Span value);

    JobShard.Span open(StoredSpan stored);

    StoredUnpriced store(JobShard.Unpriced value);

    JobShard.Unpriced open(StoredUnpriced stored);

    StoredJobCursor store(JobCollector.Cursor value);

    JobCollector.Cursor open(StoredJobCursor stored);

    StoredKeying store(JobKeyScheme value);

    JobKeyScheme open(StoredKeying stored);

    List<StoredJobKey> storeKeys(List<JobAttempt.Key> values);

    List<JobAttempt.Key> openKeys(List<StoredJobKey> stored);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(JobDay.class, StoredJobs.class, this::store, this::open),
                new Form<>(WeeklyUsage.class, StoredUsage.class, this::store, this::open),
                new Form<>(JobShard.Contents.class, StoredContents.class, this::store, this::open),
                new Form<>(JobShard.Span.class, StoredSpan.class, this::store, this::open),
                new Form<>(JobShard.Unpriced.class, StoredUnpriced.class, this::store, this::open),
                new Form<>(JobCollector.Cursor.class, StoredJobCursor.class, this::store, this::open),
                new Form<>(SetAsideJobRepository.Rows.class, StoredSetAsideRows.class, this::store, this::open),
                new Form<>(JobKeyScheme.class, StoredKeying.class, this::store, this::open));
    }
}
