package hpcbudget.core.value;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;

class DailyTotalsTest {
    private static final LocalDate START = LocalDate.of(2025, 1, 1);

    @Property
    void aSumEqualsAddingUpTheDays(
            @ForAll @Size(min = 1, max = 60) List<Integer> amounts,
            @ForAll @IntRange(min = -5, max = 70) int first,
            @ForAll @IntRange(min = -5, max = 70) int last) {
        DailyTotals<String> totals = new DailyTotals<>(new DateRange(START, START.plusDays(amounts.size() - 1L)));
        IntStream.range(0, amounts.size()).forEach(day -> totals.add("geo", START.plusDays(day), amounts.get(day)));

        assertThat(totals.sum("geo", new DateRange(START.plusDays(first), START.plusDays(last))))
                .isEqualTo(IntStream.range(0, amounts.size())
                        .filter(day -> day >= first && day <= last)
                        .mapToLong(amounts::get)
                        .sum());
    }
}
