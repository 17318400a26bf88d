package hpcbudget.core.common;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class DailyTotalsTest {
    private static final LocalDate START = LocalDate.of(2025, 1, 1);

    @Property
    void aSumEqualsAddingUpTheDaysWhateverWasAddedOrAskedBefore(@ForAll long seed) {
        Random random = new Random(seed);
        DateRange span = new DateRange(START, START.plusDays(random.nextInt(40)));
        DailyTotals<String> totals = new DailyTotals<>(span);
        Map<LocalDate, Long> plain = new HashMap<>();
        for (int step = 0; step < 20; step++) {
            LocalDate first = someDay(random);
            long[] amounts = random.longs(random.nextInt(12), -99, 99).toArray();
            totals.add(new DailyTotals.Series<>("geo", first, amounts));
            IntStream.range(0, amounts.length)
                    .forEach(day -> plain.merge(first.plusDays(day), amounts[day], Long::sum));
            DailyTotals<String> copy = new DailyTotals<>(span);
            totals.series().forEach(copy::add);
            totals.include("parent" + step, "geo");
            DateRange asked = new DateRange(someDay(random), someDay(random));

            assertThat(List.of(totals.sum("geo", asked), copy.sum("geo", asked), totals.sum("parent" + step, asked)))
                    .containsOnly(asked.within(span).days().stream()
                            .mapToLong(day -> plain.getOrDefault(day, 0L))
                            .sum());
        }
    }

    private static LocalDate someDay(Random random) {
        return START.plusDays(random.nextInt(-15, 50));
    }
}
