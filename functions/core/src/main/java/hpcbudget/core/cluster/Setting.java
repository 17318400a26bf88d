package hpcbudget.core.cluster;

/** A value for a target. */
public record Setting(Target target, Value value) {}
