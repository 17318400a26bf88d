package hpcbudget.core.metering.instance;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.machine.MachinePrice;
import hpcbudget.core.metering.rate.InstanceCatalogue;
import java.time.Instant;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Lists whatever a test has put in it. Every machine costs a dollar an hour, or 30 cents as Spot. */
final class InMemoryEc2 implements InstanceSource, InstanceCatalogue {
    final Map<String, Instance> listed = new HashMap<>();

    @Override
    public List<Instance> tagged(Map<String, String> tags) {
        return listed.values().stream()
                .filter(instance -> instance.carries(tags))
                .toList();
    }

    @Override
    public List<Instance> describe(Collection<String> ids) {
        return ids.stream().filter(listed::containsKey).map(listed::get).toList();
    }

    @Override
    public Map<String, Instance.Volume> volumes(Collection<String> ids) {
        return ids.stream().distinct().collect(toMap(id -> id, id -> new Instance.Volume(id, "gp3", 73)));
    }

    @Override
    public Map<SpotPool, List<MachinePrice.Step>> spotPrices(Set<String> instanceTypes, Instant from) {
        return instanceTypes.stream()
                .collect(toMap(
                        type -> new SpotPool(type, "a"),
                        type -> List.of(new MachinePrice.Step(1, new Money(300_000)))));
    }

    @Override
    public Money volumePrice(String volumeType) {
        return new Money(100_000);
    }

    @Override
    public Money hourlyPrice(String instanceType, String region) {
        return new Money(1_000_000);
    }

    @Override
    public int physicalCores(String instanceType, String region) {
        return 2;
    }
}
