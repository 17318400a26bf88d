package hpcbudget.core.metering.rate;

/**
 * What a job was given, over all of its nodes.
 *
 * @param billing Slurm's own weighted figure
 */
public record Resources(long cpus, long memoryMb, long gpus, long nodes, long billing) {}
