package hpcbudget.formats.stored;

import com.fasterxml.jackson.annotation.JsonFormat;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.bill.BillRepository;
import hpcbudget.core.metering.bill.Spend;
import hpcbudget.core.metering.history.MonthlySummary;
import hpcbudget.core.metering.rate.PriceCache;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;
import org.mapstruct.InheritInverseConfiguration;
import org.mapstruct.Mapper;
import org.mapstruct.Mapping;

/** The bill, its monthly summaries, and prices. */
@Mapper(config = SharedForms.class)
public interface BillForms extends SharedForms {
    record StoredBillDay(Instant readAt, List<StoredCostLine> lines) {}

    @JsonFormat(shape = JsonFormat.Shape.ARRAY)
    record StoredCostLine(
            LocalDate day,
            String group,
            Money amount,
            JobForms.StoredPool pool,
            boolean overhead,
            long machineSeconds) {}

    record StoredBillCursor(Instant readAt, String basis, LocalDate firstDay) {}

    record StoredSummary(String basis, StoredSpend spend, List<StoredSeries<String>> units) {}

    record StoredSpend(List<StoredSeries<GroupName>> groups, List<StoredSeries<StoredCause>> leftovers) {}

    @SuppressWarnings("ArrayRecordComponent") // A year of a large site is most of a million numbers.
    record StoredSeries<K>(K key, LocalDate first, long[] amounts) {}

    record StoredCause(StoredCauseKind kind, String label) {}

    enum StoredCauseKind {
        UNTAGGED,
        UNKNOWN_GROUP,
        NO_JOBS,
        OVERHEAD,
        IDLE
    }

    record StoredPrices(SortedMap<String, StoredReading> byQuestion) {}

    record StoredReading(long value, LocalDate day) {}

    StoredBillDay store(BillRepository.Day value);

    BillRepository.Day open(StoredBillDay stored);

    StoredBillCursor store(BillRepository.Cursor value);

    BillRepository.Cursor open(StoredBillCursor stored);

    StoredSummary store(MonthlySummary value);

    MonthlySummary open(StoredSummary stored);

    StoredPrices store(PriceCache.Readings value);

    PriceCache.Readings open(StoredPrices stored);

    default List<Form<?, ?>> forms() {
        return List.of(
                new Form<>(BillRepository.Day.class, StoredBillDay.class, this::store, this::open),
                new Form<>(BillRepository.Cursor.class, StoredBillCursor.class, this::store, this::open),
                new Form<>(MonthlySummary.class, StoredSummary.class, this::store, this::open),
                new Form<>(PriceCache.Readings.class, StoredPrices.class, this::store, this::open));
    }

    @Mapping(target = "leftovers", source = "unallocated")
    StoredSpend store(Spend.Daily value);

    @InheritInverseConfiguration
    Spend.Daily open(StoredSpend stored);
}
