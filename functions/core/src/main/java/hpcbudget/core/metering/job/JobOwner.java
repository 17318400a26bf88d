package hpcbudget.core.metering.job;

import hpcbudget.core.metering.rate.JobAttempt;
import java.util.Comparator;

/**
 * What decides which fund pays for a job.
 *
 * @param account the job's own Slurm account, which may lie below its group's
 */
public record JobOwner(String account, String user, String partition) {
    /** For cost on a day with no job on record. */
    public static final JobOwner NOBODY = new JobOwner("", "", "");

    public static final Comparator<JobOwner> ORDER = Comparator.comparing(JobOwner::user)
            .thenComparing(JobOwner::account)
            .thenComparing(JobOwner::partition);

    public static JobOwner of(JobAttempt job) {
        return new JobOwner(job.account(), job.user(), job.partition());
    }
}
