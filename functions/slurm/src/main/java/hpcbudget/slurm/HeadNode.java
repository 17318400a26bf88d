package hpcbudget.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.NodeInstance;
import hpcbudget.core.cluster.Plan;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.job.JobSource;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.slurm.protocol.HeadNodeRequests;
import hpcbudget.slurm.protocol.HeadNodeResponse;
import hpcbudget.slurm.protocol.InstanceReader;
import hpcbudget.slurm.protocol.SnapshotReader;
import hpcbudget.slurm.sacct.Sacct;
import java.io.InputStreamReader;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** The cluster, as the head-node script presents it. */
public final class HeadNode implements Cluster, JobSource, NodeInstance.Source {

    private final Transport transport;

    public HeadNode(Transport transport) {
        this.transport = transport;
    }

    @Override
    public ClusterSnapshot observe() {
        return SnapshotReader.read(ask(Transport.Verb.OBSERVE, HeadNodeRequests.observe()));
    }

    @Override
    public Applied apply(Plan plan) {
        HeadNodeResponse answer = ask(Transport.Verb.APPLY, HeadNodeRequests.apply(plan));
        return new Applied(
                SnapshotReader.read(answer),
                Text.oneLine(
                        answer.lines("errors").map(String::strip).distinct().collect(joining("; "))));
    }

    @Override
    public Optional<List<JobAttempt>> read(Instant from, Optional<Instant> to) {
        HeadNodeResponse answer = ask(Transport.Verb.OBSERVE, HeadNodeRequests.jobs(from, to));
        if (answer.has("too-many-jobs")) {
            return Optional.empty();
        }
        List<JobAttempt> jobs = new ArrayList<>();
        try {
            new Sacct("sacct", List.of(), UTC, RateCard.none(), Set.of())
                    .read(new InputStreamReader(answer.bytes("jobs"), UTF_8), (job, line) -> jobs.add(job));
        } catch (BadInputException e) {
            throw HeadNodeResponse.damaged(String.valueOf(e.getMessage()));
        }
        return Optional.of(jobs);
    }

    @Override
    public boolean isDump() {
        return false;
    }

    @Override
    public List<NodeInstance> instancesSince(Instant from) {
        return InstanceReader.read(ask(Transport.Verb.OBSERVE, HeadNodeRequests.instances(from)));
    }

    private HeadNodeResponse ask(Transport.Verb verb, String request) {
        return new HeadNodeResponse(transport.run(verb, request.getBytes(UTF_8)));
    }
}
