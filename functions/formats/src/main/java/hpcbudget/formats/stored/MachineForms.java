package hpcbudget.formats.stored;

import com.fasterxml.jackson.annotation.JsonFormat;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.ValidMeterRepository;
import hpcbudget.core.metering.machine.MachineRepository;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;
import java.util.SortedSet;
import org.mapstruct.Mapper;

/** Machines. A day can have tens of thousands, so each is an array, in the order of its components. */
@Mapper(config = SharedForms.class)
public interface MachineForms extends SharedForms {
    record StoredMachines(List<StoredMachine> machines) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredMachine(
            String instance,
            String cluster,
            String node,
            JobForms.StoredPool pool,
            String zone,
            StoredMarket market,
            StoredMachineSize size,
            StoredMachinePrice price,
            String group,
            StoredMachineTime start,
            StoredMachineTime end) {}

    enum StoredMarket {
        UNKNOWN,
        ON_DEMAND,
        RESERVATION,
        CAPACITY_BLOCK,
        SPOT
    }

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredMachineSize(long cpus, long memoryMb, long gpus) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredMachinePrice(List<StoredPriceStep> steps, Money volumePerHour) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredPriceStep(long from, Money perHour) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredMachineTime(long second, StoredPrecision precision) {}

    enum StoredPrecision {
        UNKNOWN,
        INFERRED,
        DESCRIBED,
        EXACT
    }

    record StoredMachineSpans(SortedMap<String, Days> byShard) {}

    record StoredValidDays(long bootSeconds, long idleSeconds, boolean spread, SortedSet<LocalDate> days) {}

    StoredMachines store(MachineRepository.Shard value);

    MachineRepository.Shard open(StoredMachines stored);

    StoredMachineSpans store(MachineRepository.Spans value);

    MachineRepository.Spans open(StoredMachineSpans stored);

    StoredValidDays store(ValidMeterRepository.Days value);

    ValidMeterRepository.Days open(StoredValidDays stored);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(MachineRepository.Shard.class, StoredMachines.class, this::store, this::open),
                new Form<>(MachineRepository.Spans.class, StoredMachineSpans.class, this::store, this::open),
                new Form<>(ValidMeterRepository.Days.class, StoredValidDays.class, this::store, this::open));
    }
}
