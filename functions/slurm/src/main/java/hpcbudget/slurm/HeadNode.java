package hpcbudget.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.charging.JobAttempt;
import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.Plan;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.usage.JobSource;
import hpcbudget.core.value.BadInput;
import hpcbudget.core.value.Text;
import hpcbudget.slurm.sacct.Sacct;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The cluster, as the head-node script presents it. */
public final class HeadNode implements Cluster, JobSource {
    private static final Sacct JOBS = new Sacct("sacct", List.of(), UTC, Set.of());
    private final Transport transport;

    public HeadNode(Transport transport) {
        this.transport = transport;
    }

    @Override
    public Snapshot observe() {
        return SnapshotReader.read(ask(Transport.Verb.OBSERVE, Requests.observe()));
    }

    @Override
    public Applied apply(Plan plan) {
        Answer answer = ask(Transport.Verb.APPLY, Requests.apply(plan));
        return new Applied(
                SnapshotReader.read(answer),
                Text.oneLine(
                        answer.lines("errors").map(String::strip).distinct().collect(joining("; "))));
    }

    @Override
    public Optional<List<JobAttempt>> read(Instant from, Optional<Instant> to) {
        Answer answer = ask(Transport.Verb.OBSERVE, Requests.jobs(from, to));
        if (answer.has("too-many-jobs")) {
            return Optional.empty();
        }
        List<JobAttempt> jobs = new ArrayList<>();
        try {
            JOBS.read(answer.bytes("jobs"), (job, line) -> jobs.add(job));
        } catch (BadInput e) {
            throw Answer.damaged(String.valueOf(e.getMessage()));
        }
        return Optional.of(jobs);
    }

    @Override
    public boolean isDump() {
        return false;
    }

    private Answer ask(Transport.Verb verb, String request) {
        return new Answer(transport.run(verb, request.getBytes(UTF_8)));
    }
}
