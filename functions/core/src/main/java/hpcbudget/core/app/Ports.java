package hpcbudget.core.app;

import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.QueueTags;
import hpcbudget.core.metering.bill.CostSource;
import hpcbudget.core.metering.job.JobSource;
import hpcbudget.core.metering.machine.MachineSource;
import hpcbudget.core.metering.rate.InstanceCatalogue;
import hpcbudget.core.report.mail.Mailer;
import java.time.InstantSource;
import java.util.Optional;

/**
 * The world outside the cycle.
 *
 * @param wallClock the real time, by which plans expire and long work stops
 */
public record Ports(
        Optional<CostSource> costs,
        InstanceCatalogue catalogue,
        Optional<Cluster> cluster,
        Optional<JobSource> jobs,
        Optional<MachineSource> machines,
        Optional<QueueTags> queueTags,
        Mailer mailer,
        Exports exports,
        InstantSource wallClock) {}
