package hpcbudget.core.cycle;

import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.QueueTags;
import hpcbudget.core.cost.CostSource;
import hpcbudget.core.mail.Mailer;
import hpcbudget.core.price.Catalogue;
import hpcbudget.core.usage.JobSource;
import java.time.InstantSource;
import java.util.Optional;

/**
 * The world outside the cycle.
 *
 * @param wallClock the real time, by which plans expire and long work stops
 */
public record Ports(
        Optional<CostSource> costs,
        Catalogue catalogue,
        Optional<Cluster> cluster,
        Optional<JobSource> jobs,
        Optional<QueueTags> queueTags,
        Mailer mailer,
        Exports exports,
        InstantSource wallClock) {}
