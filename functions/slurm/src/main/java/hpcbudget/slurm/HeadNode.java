package hpcbudget.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.NodeInstance;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.cluster.Plan;
import hpcbudget.core.cluster.Platform;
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
import org.jspecify.annotations.Nullable;

/** The cluster, as the head-node script presents it. */
public final class HeadNode implements Cluster, JobSource, NodeInstance.Source {

    /** The answer to a request for a snapshot that also has the jobs from that time to the present. */
    private record JobsAhead(Instant from, HeadNodeResponse answer) {}

    private final Transport transport;
    private @Nullable Instant expected;
    private @Nullable JobsAhead ahead;
    private final Platform platform;

    /** The head node of a ParallelCluster. */
    public HeadNode(Transport transport) {
        this(transport, new ParallelCluster());
    }

    public HeadNode(Transport transport, Platform platform) {
        this.transport = transport;
        this.platform = platform;
    }

    @Override
    public void expectReadFrom(Instant from) {
        expected = from;
    }

    /** If the jobs that were expected are slow to come or cannot be read, the snapshot comes without them. */
    @Override
    public ClusterSnapshot observe() {
        Instant from = expected;
        expected = null;
        ahead = null;
        HeadNodeResponse answer = ask(
                Transport.Verb.OBSERVE,
                from == null ? HeadNodeRequests.observe() : HeadNodeRequests.observeWithJobs(from));
        if (from != null && answer.has("jobs")) {
            ahead = new JobsAhead(from, answer);
        }
        return SnapshotReader.read(answer, platform);
    }

    @Override
    public Applied apply(Plan plan) {
        HeadNodeResponse answer = ask(Transport.Verb.APPLY, HeadNodeRequests.apply(plan));
        return new Applied(SnapshotReader.read(answer, platform), errors(answer));
    }

    @Override
    public String applyUnread(Plan plan) {
        return errors(ask(Transport.Verb.APPLY, HeadNodeRequests.applyUnread(plan)));
    }

    @Override
    public Optional<List<JobAttempt>> read(Instant from, Optional<Instant> to, Consumer<SetAsideJob> setAside) {
        HeadNodeResponse answer = ahead != null && ahead.from().equals(from) && to.isEmpty()
                ? ahead.answer()
                : ask(Transport.Verb.OBSERVE, HeadNodeRequests.jobs(from, to));
        ahead = null;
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

    private static String errors(HeadNodeResponse answer) {
        return Text.oneLine(answer.lines("errors").map(String::strip).distinct().collect(joining("; ")));
    }

    private HeadNodeResponse ask(Transport.Verb verb, String request) {
        return new HeadNodeResponse(transport.run(verb, request.getBytes(UTF_8)));
    }
}
