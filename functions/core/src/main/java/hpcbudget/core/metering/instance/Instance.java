package hpcbudget.core.metering.instance;

import hpcbudget.core.metering.machine.MachineTime;
import hpcbudget.core.metering.machine.Market;
import java.util.Map;

/**
 * What EC2 said of an instance at one moment. Text that it did not give is empty.
 *
 * @param address its private IP address, which it gives up when it ends
 * @param reservation the Capacity Reservation or Capacity Block that it runs in
 */
public record Instance(
        String id,
        String type,
        String zone,
        String address,
        Market market,
        String reservation,
        Map<String, String> tags,
        Volume rootVolume,
        MachineTime start,
        MachineTime end) {
    /** An EBS volume. An instance's description gives only its id. */
    public record Volume(String id, String type, long gigabytes) {
        public static final Volume UNKNOWN = withId("");

        public static Volume withId(String id) {
            return new Volume(id, "", 0);
        }

        boolean described() {
            return gigabytes > 0;
        }
    }

    /** An instance that could not be described. */
    static Instance withId(String id) {
        return new Instance(
                id, "", "", "", Market.UNKNOWN, "", Map.of(), Volume.UNKNOWN, MachineTime.UNKNOWN, MachineTime.UNKNOWN);
    }

    Instance withTimes(MachineTime newStart, MachineTime newEnd) {
        return new Instance(id, type, zone, address, market, reservation, tags, rootVolume, newStart, newEnd);
    }

    Instance withRootVolume(Volume volume) {
        return new Instance(id, type, zone, address, market, reservation, tags, volume, start, end);
    }

    boolean described() {
        return !type.isEmpty();
    }

    boolean alive() {
        return described() && !end.known();
    }

    boolean carries(Map<String, String> wanted) {
        return tags.entrySet().containsAll(wanted.entrySet());
    }

    /** A terminated instance loses its tags before it disappears, so having none proves nothing then. */
    boolean surelyLacks(Map<String, String> wanted) {
        return !carries(wanted) && (alive() || !tags.isEmpty());
    }

    String tag(String key) {
        return tags.getOrDefault(key, "");
    }
}
