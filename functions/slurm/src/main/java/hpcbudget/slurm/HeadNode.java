package hpcbudget.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.NodeInstance;
import hpcbudget.core.cluster.Plan;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.job.JobSource;
import hpcbudget.core.metering.job.SetAsideJob;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.slurm.protocol.HeadNodeRequests;
import hpcbudget.slurm.protocol.HeadNodeResponse;
import hpcbudget.slurm.protocol.InstanceReader;
import hpcbudget.slurm.protocol.JobRowsReader;
import hpcbudget.slurm.protocol.SnapshotReader;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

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
    public Optional<List<JobAttempt>> read(Instant from, Optional<Instant> to, Consumer<SetAsideJob> setAside) {
        HeadNodeResponse answer = ask(Transport.Verb.OBSERVE, HeadNodeRequests.jobs(from, to));
        return answer.has("too-many-jobs") ? Optional.empty() : Optional.of(JobRowsReader.read(answer, setAside));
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
