package hpcbudget.formats.stored;

import com.fasterxml.jackson.annotation.JsonFormat;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.meter.JobReading;
import hpcbudget.core.metering.meter.MeterDay;
import java.time.LocalDate;
import java.util.List;
import org.mapstruct.Mapper;

/** Metered days. One can have hundreds of thousands of readings, so each is an array, in the order of its components. */
@Mapper(config = SharedForms.class)
public interface MeterForms extends SharedForms {
    record StoredMeterDay(
            List<StoredMeterLine> lines,
            List<StoredWasteLine> waste,
            long unknownMachines,
            List<LocalDate> filedDays) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredMeterLine(StoredBearer bearer, StoredJobOwner owner, Money cost, JobForms.StoredAmounts use) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredBearer(StoredBearerKind kind, String tag, JobForms.StoredPool pool, String payer) {}

    enum StoredBearerKind {
        JOBS,
        IDLE,
        UNMETERED
    }

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredJobOwner(String account, String user, String partition) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredWasteLine(StoredBearer bearer, StoredWaste waste) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredWaste(Money used, Money unused, Money boot, Money idle, Money empty, StoredSavings savings) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredSavings(Money halfSize, Money quarterSize, Money halfIdleTime, Money dayLimit) {}

    record StoredJobReadings(LocalDate day, List<StoredJobReading> readings) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredJobReading(
            JobForms.StoredJobKey job,
            StoredBearer bearer,
            String instance,
            String node,
            Money cost,
            JobForms.StoredAmounts use) {}

    StoredMeterDay store(MeterDay value);

    MeterDay open(StoredMeterDay stored);

    StoredJobReadings store(JobReading.Batch value);

    JobReading.Batch open(StoredJobReadings stored);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(MeterDay.class, StoredMeterDay.class, this::store, this::open),
                new Form<>(JobReading.Batch.class, StoredJobReadings.class, this::store, this::open));
    }
}
