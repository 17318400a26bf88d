package hpcbudget.core.metering.instance;

import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.machine.MachineTime;
import java.time.Instant;
import java.util.List;
import java.util.function.Consumer;

/**
 * Takes EC2's state-change events, which come for every instance in the region and give only an id, a state and a time.
 * The instance is described at once, because it may be gone by the next cycle.
 *
 * @param clusters those whose machines are wanted
 */
public record InstanceEvents(List<InstanceRules> clusters, InstanceSource ec2, Consumer<Instance> inbox) {
    /** EC2 bills only the state {@code running}. */
    public void take(String id, String state, Instant at) {
        switch (state) {
            case "running" -> keep(id, MachineTime.exact(at), MachineTime.UNKNOWN);
            case "shutting-down", "stopping" -> keep(id, MachineTime.UNKNOWN, MachineTime.exact(at));
            // These come after the billing has stopped, so EC2's own time for the end is as good if it is earlier.
            case "terminated", "stopped" ->
                keep(id, MachineTime.UNKNOWN, new MachineTime(at.getEpochSecond(), MachineTime.Precision.DESCRIBED));
            default -> {}
        }
    }

    private void keep(String id, MachineTime start, MachineTime end) {
        Instance instance = describe(id);
        if (isWanted(instance)) {
            inbox.accept(instance.withTimes(start.merge(instance.start()), end.merge(instance.end())));
        }
    }

    /** The event's time is worth keeping even if EC2 does not answer. The cycle asks again, and reports it if that fails too. */
    private Instance describe(String id) {
        Instance instance = Instance.withId(id);
        try {
            instance = ec2.describe(List.of(id)).stream().findFirst().orElse(instance);
            if (instance.alive() && isWanted(instance)) {
                Instance.Volume volume = instance.rootVolume();
                return instance.withRootVolume(ec2.volumes(List.of(volume.id())).getOrDefault(volume.id(), volume));
            }
            return instance;
        } catch (UnavailableException failure) {
            return instance;
        }
    }

    private boolean isWanted(Instance instance) {
        return clusters.stream().anyMatch(rules -> rules.mayOwn(instance));
    }
}
