package hpcbudget.core.metering.job;

/**
 * A row of Slurm's accounting that cannot be read or believed, and so is not charged.
 *
 * @param ended whether the row has an end. One that has none may still be using the cluster.
 */
public record SetAsideJob(String rawId, String account, String reason, boolean ended) {}
