package hpcbudget.core.cluster;

import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * What the head node remembers by itself.
 *
 * @param paused whether root has restored everything, and so blocked applies
 * @param command the path of the script with which root restores and resumes
 * @param published the stamp of the files that users' tools read, or empty
 * @param quotas the gigabytes for which the quota hook last succeeded, by account; nothing if there is no hook
 * @param configuredQos the QOS that Slurm's configuration files name, without which slurmctld may not start
 * @param ceiling the name of the QOS that caps this cluster's machines, which is its own where clusters share a slurmdbd
 * @param qosOfOthers the levels that the accounts of other clusters in its slurmdbd use
 */
public record HeadNodeState(
        long generation,
        boolean paused,
        Map<SlurmTarget, SlurmValue> originals,
        String command,
        String published,
        Optional<Map<String, Long>> quotas,
        Set<String> configuredQos,
        String ceiling,
        Set<String> qosOfOthers) {
    public static final HeadNodeState UNTOUCHED =
            new HeadNodeState(0, false, Map.of(), "", "", Optional.empty(), Set.of(), Qos.CEILING, Set.of());

    public Optional<Problem> pause() {
        return paused
                ? Optional.of(Problem.warning(
                                "slurm/paused",
                                "Changes are paused on the head node",
                                "Root has restored Slurm's earlier limits. Nothing is applied until root resumes.")
                        .withFix("sudo " + Text.shellWord(command) + " resume"))
                : Optional.empty();
    }
}
