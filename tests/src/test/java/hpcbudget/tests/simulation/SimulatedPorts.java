package hpcbudget.tests.simulation;

import hpcbudget.core.app.ClusterPorts;
import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.report.mail.Mailer;
import hpcbudget.formats.report.FileExports;
import hpcbudget.formats.store.Blobs;
import hpcbudget.slurm.HeadNode;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;

/** The ports of a site whose core price is configured, and whose head node gives both the cluster and its jobs. */
public final class SimulatedPorts {
    private SimulatedPorts() {}

    public static Ports of(CostSource bill, HeadNode headNode, Mailer mailer, Blobs files, InstantSource clock) {
        return of(Optional.of(bill), Map.of(Settings.Cluster.UNNAMED, headNode), mailer, files, clock, Runnable::run);
    }

    public static Ports of(
            Optional<CostSource> bill,
            Map<String, HeadNode> headNodes,
            Mailer mailer,
            Blobs files,
            InstantSource clock,
            Executor executor) {
        List<ClusterPorts> clusters = headNodes.entrySet().stream()
                .map(each -> new ClusterPorts(
                        each.getKey(),
                        Optional.of(each.getValue()),
                        Optional.of(each.getValue()),
                        Optional.empty(),
                        Optional.empty()))
                .toList();
        return new Ports(bill, null, clusters, Optional.empty(), mailer, new FileExports(files), clock, executor);
    }
}
