package hpcbudget.tests.benchmark;

import static java.util.stream.Collectors.joining;

import hpcbudget.tests.simulation.Job;
import hpcbudget.tests.simulation.SimulatedHeadNode;
import java.util.List;
import java.util.stream.Stream;

/** Work whose running jobs are also in Slurm's queue, from which reserves are worked out. */
record QueuedWork(SteadyWork work) implements SimulatedHeadNode.Workload {
    @Override
    public String queue(long now) {
        return between(now, now)
                .filter(job -> job.end() > now)
                .map(job -> "%d|%d|%s|%s|normal|RUNNING|%2$d|%2$d|%d:00:00|cpu=%d,node=1|main|%1$d|OK|None"
                        .formatted(
                                job.id(),
                                job.start(),
                                job.account(),
                                job.user(),
                                (job.end() - now) / 3600 + 1,
                                job.cpus()))
                .collect(joining("\n"));
    }

    @Override
    public Stream<Job> between(long from, long to) {
        return work.between(from, to);
    }

    @Override
    public long countedMinutes(String account, long now) {
        return work.countedMinutes(account, now);
    }

    @Override
    public List<String> users(String account) {
        return work.users(account);
    }

    @Override
    public int nodes() {
        return work.nodes();
    }
}
