package hpcbudget.core.app;

import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.QueueTags;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.metering.instance.InstancePorts;
import hpcbudget.core.metering.job.JobSource;
import hpcbudget.core.metering.machine.MachineSource;
import hpcbudget.core.metering.rate.InstanceCatalogue;
import hpcbudget.core.report.mail.Mailer;
import java.time.InstantSource;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executor;

/**
 * The world outside the cycle.
 *
 * @param executor runs the work on each cluster, so that a cycle waits for all of their head nodes at once
 * @param wallClock the real time, by which plans expire and long work stops
 */
public record Ports(
        Optional<CostSource> costs,
        InstanceCatalogue catalogue,
        List<ClusterPorts> clusters,
        Optional<MachineSource> machines,

        Mailer mailer,
        Exports exports,
        InstantSource wallClock,
        Executor executor) {
    /** The same, with only that cluster. */
    public Ports on(String name) {
        return new Ports(
                costs,
                catalogue,
                clusters.stream().filter(each -> each.name().equals(name)).toList(),
                machines,
                mailer,
                exports,
                wallClock,
                executor);
    }

    /** The head node of the first cluster. Like {@link #jobs} and {@link #queueTags}, it is asked of {@link #on} where there may be several. */
    public Optional<Cluster> cluster() {
        return clusters.get(0).cluster();
    }

    public Optional<JobSource> jobs() {
        return clusters.get(0).jobs();
    }

    public Optional<QueueTags> queueTags() {
        return clusters.get(0).queueTags();
    }

    public Optional<InstancePorts> instances() {
        return clusters.get(0).instances();
    }
}
