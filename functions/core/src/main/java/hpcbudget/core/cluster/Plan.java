package hpcbudget.core.cluster;

import java.time.Instant;
import java.util.List;

/**
 * Work for the head node, which refuses it after {@code expires}, or once it has seen this generation or a later one.
 *
 * @param remember what Slurm held before our first change, to be written down before anything else is done
 * @param forget targets that have their original values again
 */
public record Plan(
        ClusterId cluster,
        long generation,
        Instant expires,
        List<SlurmSetting> remember,
        List<SlurmSetting> set,
        List<SlurmTarget> forget,
        List<HeadNodeAction> actions) {}
