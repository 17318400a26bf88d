package hpcbudget.slurm.sacct;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.RateCard;
import java.io.StringReader;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/** A dump that has been read. */
record Dump(List<JobAttempt> jobs, List<Long> lines, Sacct.Outcome outcome) {
    static Dump of(String text) {
        return of(text, List.of(), UTC, RateCard.none());
    }

    static Dump of(String text, List<String> columns, ZoneId zone, RateCard rates) {
        List<JobAttempt> jobs = new ArrayList<>();
        List<Long> lines = new ArrayList<>();
        Sacct.Outcome outcome = new Sacct("jobs.txt", columns, zone, rates, Set.of())
                .read(new StringReader(text), (job, line) -> {
                    jobs.add(job);
                    lines.add(line);
                });
        return new Dump(jobs, lines, outcome);
    }

    JobAttempt onlyJob() {
        assertThat(jobs).hasSize(1);
        return jobs.get(0);
    }

    /** Each job as {@code id account cpus seconds}. */
    List<String> summary() {
        return jobs.stream()
                .map(job ->
                        job.id() + " " + job.account() + " " + job.resources().cpus() + " " + job.seconds())
                .toList();
    }

    List<String> warnings() {
        return outcome.warnings().stream()
                .map(problem -> problem.title() + ". " + problem.message())
                .toList();
    }
}
