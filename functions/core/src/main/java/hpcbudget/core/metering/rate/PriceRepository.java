package hpcbudget.core.metering.rate;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Keeps what the catalogue last said about each machine. */
public record PriceRepository(StoreSession session) {
    private static final RecordType<PriceCache.Readings> READINGS =
            new RecordType<>("prices", PriceCache.Readings.class);

    SortedMap<String, PriceCache.Reading> read() {
        return new TreeMap<>(
                READINGS.read(session).map(PriceCache.Readings::byQuestion).orElseGet(TreeMap::new));
    }

    void save(SortedMap<String, PriceCache.Reading> readings) {
        session.commit(List.of(READINGS.put(new PriceCache.Readings(new TreeMap<>(readings)))));
    }

    public void rewindTo(LocalDate today) {
        SortedMap<String, PriceCache.Reading> readings = read();
        readings.replaceAll((question, reading) ->
                new PriceCache.Reading(reading.value(), DateRange.earlier(reading.day(), today)));
        save(readings);
    }
}
