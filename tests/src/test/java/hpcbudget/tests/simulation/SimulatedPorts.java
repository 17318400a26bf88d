package hpcbudget.tests.simulation;

import hpcbudget.core.app.ClusterPorts;
import hpcbudget.core.app.ClusterSettings;
import hpcbudget.core.app.Ports;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.report.mail.Mailer;
import hpcbudget.formats.report.FileExports;
import hpcbudget.formats.store.Blobs;
import hpcbudget.slurm.HeadNode;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;

/** The ports of a site whose core price is configured, and whose head node gives both the cluster and its jobs. */
public final class SimulatedPorts {
    private SimulatedPorts() {}

    public static Ports of(CostSource bill, HeadNode headNode, Mailer mailer, Blobs files, InstantSource clock) {
        return new Ports(
                Optional.of(bill),
                null,
                List.of(new ClusterPorts(
                        ClusterSettings.UNNAMED, Optional.of(headNode), Optional.of(headNode), Optional.empty())),
                Optional.empty(),
                mailer,
                new FileExports(files),
                clock,
                Runnable::run);
    }
}
