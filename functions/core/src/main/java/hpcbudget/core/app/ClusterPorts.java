package hpcbudget.core.app;

import hpcbudget.core.cluster.Cluster;
import hpcbudget.core.cluster.QueueTags;
import hpcbudget.core.metering.instance.InstancePorts;
import hpcbudget.core.metering.job.JobSource;
import java.util.Optional;

/** The ways to one cluster, under the name that its {@link Settings.Cluster} have. */
public record ClusterPorts(
        String name,
        Optional<Cluster> cluster,
        Optional<JobSource> jobs,
        Optional<QueueTags> queueTags,
        Optional<InstancePorts> instances) {}
