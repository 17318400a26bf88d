package hpcbudget.core.app.service;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.metering.job.ChargedJob;
import hpcbudget.core.metering.rate.JobAttempt;
import java.util.List;
import java.util.Optional;

/** The cluster that a person has named, if any, and what that leaves of the site's jobs. */
record ClusterChoice(ClusterRegister register, Optional<String> name) {
    static ClusterChoice of(Site site, Repositories store) {
        return new ClusterChoice(store.clusters().read(), site.cluster());
    }

    boolean includes(ChargedJob job) {
        return name.map(register::keyOf).map(job.attempt().clusterKey()::equals).orElse(true);
    }

    /** Empty at a site that has never had several. */
    String nameOf(JobAttempt job) {
        return register.label(job.clusterKey());
    }

    /** Of the attempts that have a number, those of the one cluster that is meant. */
    List<ChargedJob> only(String id, List<ChargedJob> found) {
        List<ChargedJob> meant = found.stream().filter(this::includes).toList();
        requireOne(
                id,
                meant.stream()
                        .map(job -> nameOf(job.attempt()))
                        .distinct()
                        .sorted()
                        .toList());
        return meant;
    }

    static void requireOne(String id, List<String> clusters) {
        if (clusters.size() > 1) {
            throw new BadInputException(
                    "the clusters " + Text.list(clusters) + " each have a job " + id + "; say which with --cluster");
        }
    }
}
