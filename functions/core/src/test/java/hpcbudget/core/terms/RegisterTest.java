package hpcbudget.core.terms;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import hpcbudget.core.charging.NodeType;
import hpcbudget.core.charging.RateCard;
import hpcbudget.core.store.Nothing;
import hpcbudget.core.store.Session;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.value.DateRange;
import hpcbudget.core.value.ServiceUnits;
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

class RegisterTest {
    private record Row(String subject, LocalDate from, int amount) implements Term {}

    private record Edit(Map<String, List<Row>> rows) implements Register.Edit<Row> {}

    private static final Shelf<Edit> SHELF = new Shelf<>("rows", Edit.class);
    private static final LocalDate FIRST = LocalDate.of(2025, 1, 10);
    private static final DateRange SPAN = new DateRange(FIRST.minusDays(5), FIRST.plusDays(30));

    private final Session session = Nothing.session();

    @Property(tries = 300)
    void eachDayHasTheRowsThatItWouldIfEveryVersionWereKeptWhole(@ForAll long seed) {
        Random random = new Random(seed);
        Session store = Nothing.session();
        NavigableMap<LocalDate, List<Row>> versions = new TreeMap<>();
        List<Row> rows = new ArrayList<>(List.of(new Row("a", null, 1)));
        for (LocalDate today = FIRST; today.isBefore(SPAN.last()); today = today.plusDays(random.nextInt(4))) {
            Register.accept(store, SHELF, Edit::new, rows, today);
            versions.put(today, List.copyOf(rows));
            edit(rows, random);
        }

        Terms<Row> whole = new Terms<>(versions);
        Register<Row> register = Register.read(store, SHELF);
        assertThat(register.current()).containsExactlyInAnyOrderElementsOf(whole.current());
        List<Register.Tenure<Row>> tenures = register.tenures(SPAN).toList();
        assertThat(SPAN.days())
                .allSatisfy(day -> assertThat(tenures)
                        .filteredOn(tenure -> tenure.days().contains(day))
                        .map(Register.Tenure::row)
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

        assertThat(session.all(SHELF))
                .hasSize(2)
                .contains(entry("2025-01-12", new Edit(Map.of("bio", List.of(richer), "chem", List.of()))));
    }

    @Test
    void reorderingTheRatesChangesWhichMatchesFromThatDayOn() {
        NodeType any = nodes("any", "*");
        NodeType gpu = nodes("gpu", "gpu-*");
        RateCard.accept(session, List.of(any, gpu), FIRST);

        RateCard rates = RateCard.accept(session, List.of(gpu, any), FIRST.plusDays(1));

        assertThat(rates.find(FIRST, "", "gpu-1")).contains(any);
        assertThat(rates.find(FIRST.plusDays(1), "", "gpu-1")).contains(gpu);
    }

    private void accept(int day, Row... rows) {
        Register.accept(session, SHELF, Edit::new, List.of(rows), FIRST.plusDays(day));
    }

    /** Adds, changes or drops a row. As on a budget sheet, no subject has two that start together. */
    private static void edit(List<Row> rows, Random random) {
        Row row = new Row(
                "abc".substring(random.nextInt(3)),
                random.nextBoolean() ? null : FIRST.plusDays(random.nextInt(4) * 7L - 3),
                random.nextInt(3));
        rows.removeIf(
                other -> other.subject().equals(row.subject()) && other.days().equals(row.days()));
        if (row.amount() > 0) {
            rows.add(row);
        }
        Collections.shuffle(rows, random);
    }

    private static NodeType nodes(String name, String pattern) {
        return new NodeType(name, List.of(), List.of(pattern), 4, 0, 0, ServiceUnits.of(4), false, null);
    }
}
