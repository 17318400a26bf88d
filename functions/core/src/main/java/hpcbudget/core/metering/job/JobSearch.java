package hpcbudget.core.metering.job;

import static java.util.Comparator.comparingLong;

import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.rate.JobAttempt;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;

/** Finds recorded attempts that a person names. */
public final class JobSearch {
    private JobSearch() {}

    /**
     * The attempts of a job, of one array task, or of all the tasks and components under an id. Slurm reuses ids, so
     * for each task only the latest unbroken run of attempts counts, and none that ended before the id was last given out.
     */
    public static List<ChargedJob> byId(JobRepository jobs, String id, DateRange days) {
        return byId(visitor -> jobs.visit(days, visitor), id);
    }

    /** The same, among the jobs that a visit gives. Each cluster gives out its own ids, so it may find a job on several. */
    public static List<ChargedJob> byId(Consumer<Consumer<ChargedJob>> visit, String id) {
        Map<ClusterKey, Map<String, List<ChargedJob>>> byCluster = new LinkedHashMap<>();
        visit.accept(job -> {
            JobAttempt attempt = job.attempt();
            if (attempt.id().equals(id)
                    || attempt.id().startsWith(id + "_")
                    || attempt.id().startsWith(id + "+")
                    || attempt.rawId().equals(id)) {
                byCluster
                        .computeIfAbsent(attempt.clusterKey(), unused -> new LinkedHashMap<>())
                        .computeIfAbsent(attempt.rawId(), unused -> new ArrayList<>())
                        .add(job);
            }
        });
        return byCluster.values().stream()
                .flatMap(byTask -> latestUse(byTask).stream())
                .toList();
    }

    private static List<ChargedJob> latestUse(Map<String, List<ChargedJob>> byTask) {
        List<List<ChargedJob>> runs =
                byTask.values().stream().map(JobSearch::latestRun).toList();
        long submitted = runs.stream()
                .mapToLong(run -> run.get(0).attempt().submit())
                .max()
                .orElse(JobAttempt.UNKNOWN);
        List<ChargedJob> found = runs.stream()
                .filter(run -> run.get(run.size() - 1).attempt().ended() >= submitted)
                .flatMap(List::stream)
                .toList();
        Optional<JobAttempt> newest = found.stream().map(ChargedJob::attempt).max(comparingLong(JobAttempt::began));
        return found.stream()
                .filter(job -> job.attempt().user().equals(newest.orElseThrow().user()))
                .toList();
    }

    /** The attempts that were running at any time between the two. */
    public static List<ChargedJob> during(JobRepository jobs, Instant from, Instant to) {
        List<ChargedJob> found = new ArrayList<>();
        jobs.visit(new DateRange(DateRange.dayOf(from), DateRange.dayOf(to)), job -> {
            if (job.attempt().began() <= to.getEpochSecond() && job.attempt().ended() >= from.getEpochSecond()) {
                found.add(job);
            }
        });
        return found;
    }

    private static List<ChargedJob> latestRun(List<ChargedJob> attempts) {
        List<ChargedJob> sorted = attempts.stream()
                .sorted(comparingLong(job -> job.attempt().began()))
                .toList();
        int first = sorted.size() - 1;
        while (first > 0 && sorted.get(first - 1).attempt().interrupted()) {
            first--;
        }
        return sorted.subList(first, sorted.size());
    }
}
