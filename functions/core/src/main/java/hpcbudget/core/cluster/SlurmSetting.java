package hpcbudget.core.cluster;

/** A value for a target. */
public record SlurmSetting(SlurmTarget target, SlurmValue value) {}
