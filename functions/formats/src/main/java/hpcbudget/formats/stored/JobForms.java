package hpcbudget.formats.stored;

import com.fasterxml.jackson.annotation.JsonFormat;
import hpcbudget.core.charging.JobAttempt;
import hpcbudget.core.usage.JobCollector;
import hpcbudget.core.usage.JobFile;
import hpcbudget.core.usage.JobPart;
import hpcbudget.core.usage.Keying;
import hpcbudget.core.usage.UsageTotals;
import hpcbudget.core.value.ServiceUnits;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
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

    record StoredUnpriced(SortedSet<String> partitions, List<TermsForms.StoredRate> rates) {}

    record StoredJobCursor(
            String cluster,
            LocalDate firstDay,
            Instant through,
            @Nullable Instant readAt) {}

    record StoredKeying(List<StoredWay> ways) {}

    record StoredWay(String question, String answer, Days days) {}

    StoredJobs store(JobFile value);

    JobFile open(StoredJobs stored);

    StoredUsage store(UsageTotals value);

    UsageTotals open(StoredUsage stored);

    StoredContents store(JobPart.Contents value);

    JobPart.Contents open(StoredContents stored);

    StoredSpan store(JobPart.Span value);

    JobPart.Span open(StoredSpan stored);

    StoredUnpriced store(JobPart.Unpriced value);

    JobPart.Unpriced open(StoredUnpriced stored);

    StoredJobCursor store(JobCollector.Cursor value);

    JobCollector.Cursor open(StoredJobCursor stored);

    StoredKeying store(Keying value);

    Keying open(StoredKeying stored);

    List<StoredJobKey> storeKeys(List<JobAttempt.Key> values);

    List<JobAttempt.Key> openKeys(List<StoredJobKey> stored);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(JobFile.class, StoredJobs.class, this::store, this::open),
                new Form<>(UsageTotals.class, StoredUsage.class, this::store, this::open),
                new Form<>(JobPart.Contents.class, StoredContents.class, this::store, this::open),
                new Form<>(JobPart.Span.class, StoredSpan.class, this::store, this::open),
                new Form<>(JobPart.Unpriced.class, StoredUnpriced.class, this::store, this::open),
                new Form<>(JobCollector.Cursor.class, StoredJobCursor.class, this::store, this::open),
                new Form<>(Keying.class, StoredKeying.class, this::store, this::open));
    }
}
