package hpcbudget.core.report.page;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import java.time.Instant;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A group's latest jobs, the newest first, and those that a limit holds back. */
public record GroupJobs(List<Started> started, List<Waiting> waiting) {
    public static final GroupJobs NONE = new GroupJobs(List.of(), List.of());
    public static final int MOST_FOR_A_USER = 200;

    /** One attempt of a job.
     *
     * @param basis whether the cost is settled, metered or estimated */
    public record Started(
            String id,
            String cluster,
            String user,
            String queue,
            String state,
            Instant start,
            ServiceUnits coreHours,
            @Nullable Money cost,
            String basis) {}

    public record Waiting(long id, String user, Instant submitted, String reason) {}

    public GroupJobs of(Predicate<String> users) {
        return new GroupJobs(
                started.stream().filter(job -> users.test(job.user())).toList(),
                waiting.stream().filter(job -> users.test(job.user())).toList());
    }
}
