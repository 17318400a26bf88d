package hpcbudget.core.app.repository;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.DatedRow;
import hpcbudget.core.common.RowHistory;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.rate.ChargingRules;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.store.EmptyStore;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class RowHistoryRepositoryTest {
    private record Row(String key, LocalDate from, int amount) implements DatedRow {}

    private record Edit(Map<String, List<Row>> rows) implements RowHistory.Edit<Row> {}

    private static final RecordType<Edit> RECORDS = new RecordType<>("rows", Edit.class);
    private static final LocalDate FIRST = LocalDate.of(2025, 1, 10);
    private static final DateRange SPAN = new DateRange(FIRST.minusDays(5), FIRST.plusDays(30));

    private final StoreSession session = EmptyStore.session();

    @Property(tries = 300)
    void eachDayHasTheRowsThatItWouldIfEveryVersionWereKeptWhole(@ForAll long seed) {
        Random random = new Random(seed);
        StoreSession store = EmptyStore.session();
        NavigableMap<LocalDate, List<Row>> versions = new TreeMap<>();
        List<Row> rows = new ArrayList<>(List.of(new Row("a", null, 1)));
        for (LocalDate today = FIRST; today.isBefore(SPAN.last()); today = today.plusDays(random.nextInt(4))) {
            new RowHistoryRepository<>(store, RECORDS, Edit::new, (row, names) -> row).accept(rows, today);
            versions.put(today, List.copyOf(rows));
            edit(rows, random);
        }

        RowVersions<Row> whole = new RowVersions<>(versions);
        RowHistory<Row> history = new RowHistoryRepository<>(store, RECORDS, Edit::new, (row, names) -> row).read();
        assertThat(history.current()).containsExactlyInAnyOrderElementsOf(whole.current());
        List<RowHistory.RowInForce<Row>> tenures = history.rowsInForce(SPAN).toList();
        assertThat(SPAN.days())
                .allSatisfy(day -> assertThat(tenures)
                        .filteredOn(span -> span.days().contains(day))
                        .map(RowHistory.RowInForce::row)
                        .containsExactlyInAnyOrderElementsOf(whole.inForce(day).values()));
    }

    @Test
    void aDayStoresWhatItChangedAndSortingTheListChangesNothing() {
        Row astro = new Row("astro", null, 1);
        Row bio = new Row("bio", null, 1);
        Row chem = new Row("chem", null, 1);
        Row richer = new Row("bio", null, 2);

        accept(0, astro, bio, chem);
        accept(1, chem, bio, astro);
        accept(2, astro, richer, chem);
        accept(2, astro, richer);

        assertThat(session.all(RECORDS))
                .hasSize(2)
                .contains(entry("2025-01-12", new Edit(Map.of("bio", List.of(richer), "chem", List.of()))));
    }

    @Test
    void reorderingTheRatesChangesWhichMatchesFromThatDayOn() {
        NodeType any = nodes("any", "*");
        NodeType gpu = nodes("gpu", "gpu-*");
        new Repositories(session).rates().accept(List.of(any, gpu), FIRST);

        RateCard rates = RateCard.of(new Repositories(session).rates().accept(List.of(gpu, any), FIRST.plusDays(1)));

        assertThat(rates.find(FIRST, "", "gpu-1")).contains(any);
        assertThat(rates.find(FIRST.plusDays(1), "", "gpu-1")).contains(gpu);
    }

    private void accept(int day, Row... rows) {
        new RowHistoryRepository<>(session, RECORDS, Edit::new, (row, names) -> row)
                .accept(List.of(rows), FIRST.plusDays(day));
    }

    /** Adds, changes or drops a row. As on a budget sheet, no subject has two that start together. */
    private static void edit(List<Row> rows, Random random) {
        Row row = new Row(
                "abc".substring(random.nextInt(3)),
                random.nextBoolean() ? null : FIRST.plusDays(random.nextInt(4) * 7L - 3),
                random.nextInt(3));
        rows.removeIf(other -> other.key().equals(row.key()) && other.days().equals(row.days()));
        if (row.amount() > 0) {
            rows.add(row);
        }
        Collections.shuffle(rows, random);
    }

    private static NodeType nodes(String name, String pattern) {
        return new NodeType(
                name, List.of(), List.of(pattern), 4, 0, 0, ServiceUnits.of(4), false, ChargingRules.PLAIN, null, null);
    }
}
