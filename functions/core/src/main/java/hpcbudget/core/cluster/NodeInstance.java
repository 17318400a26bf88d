package hpcbudget.core.cluster;

import java.time.Instant;
import java.util.List;
import java.util.Optional;

/**
 * What the head node knows of the instance behind a node. Text that it does not know is empty.
 *
 * @param address the node's address now, which names the instance where Slurm has no id for it
 * @param start when Slurm began to power the node up
 * @param end when Slurm took the node to be powered down, which is a little after the instance's end
 */
public record NodeInstance(
        String node,
        String instance,
        String instanceType,
        String address,
        Optional<Instant> start,
        Optional<Instant> end) {
    /** Reads them from the head node, or throws {@link hpcbudget.core.common.UnavailableException}. */
    public interface Source {
        /** At least the instances that serve a node now, and those that started after that time. One may be listed several times. */
        List<NodeInstance> instancesSince(Instant from);
    }
}
