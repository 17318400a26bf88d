package hpcbudget.core.metering.instance;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.machine.MachinePrice;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** EC2 and its prices, in the cluster's region. Every answer may be {@link hpcbudget.core.common.UnavailableException}. */
public interface InstanceSource {
    /** What a Spot price holds for. */
    record SpotPool(String instanceType, String zone) {}

    /** The instances with all of those tags. One that has ended stays among them for up to an hour. */
    List<Instance> tagged(Map<String, String> tags);

    /** Leaves out an instance that is gone, or so new that EC2 does not list it yet. */
    List<Instance> describe(Collection<String> ids);

    /** By id, without those that are gone. */
    Map<String, Instance.Volume> volumes(Collection<String> ids);

    /** The price that was in force at that time, and each change since. */
    Map<SpotPool, List<MachinePrice.Step>> spotPrices(Set<String> instanceTypes, Instant from);

    /** The price of a gigabyte of that type of volume for a month. */
    Money volumePrice(String volumeType);
}
