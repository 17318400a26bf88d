package hpcbudget.formats.stored;

import hpcbudget.core.metering.instance.Instance;
import java.util.List;
import java.util.Map;
import org.mapstruct.Mapper;

/** EC2's events, while they wait for a cycle. */
@Mapper(config = SharedForms.class)
public interface InstanceForms extends SharedForms {
    record StoredInstance(
            String id,
            String type,
            String zone,
            String address,
            MachineForms.StoredMarket market,
            String reservation,
            Map<String, String> tags,
            StoredVolume rootVolume,
            MachineForms.StoredMachineTime start,
            MachineForms.StoredMachineTime end) {}

    record StoredVolume(String id, String type, long gigabytes) {}

    StoredInstance store(Instance value);

    Instance open(StoredInstance stored);

    default List<Form<?, ?>> forms() {
        return List.of(new Form<>(Instance.class, StoredInstance.class, this::store, this::open));
    }
}
