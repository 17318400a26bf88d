package hpcbudget.slurm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.Plan;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.value.Text;

/** The cluster, as the head-node script presents it. */
public final class HeadNode implements Cluster {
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

    private Answer ask(Transport.Verb verb, String request) {
        return new Answer(transport.run(verb, request.getBytes(UTF_8)));
    }
}
