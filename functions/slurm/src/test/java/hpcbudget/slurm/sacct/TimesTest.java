package hpcbudget.slurm.sacct;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.rate.RateCard;
import java.time.Instant;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TimesTest {
    private static final ZoneId OSLO = ZoneId.of("Europe/Oslo");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "2025-03-14T15:00:05",
                "2025-03-14 15:00:05",
                "2025-03-14 15:00:05.000",
                "2025-03-14T14:00:05Z",
                "2025-03-14T16:00:05+0200",
                "2025-03-14 09:00:05-05:00",
                "2025-03-14 19:30:05 +0530",
                "2025-03-14T16:00:05+02",
                "2025-03-14 14:00:05 UTC",
                "1741960805",
                "1741960805.0",
                "2025/03/14 15:00:05",
                "14.03.2025 15:00:05",
                "3/14/2025 3:00:05 PM",
                "14/03/25 15:00:05",
                "14-Mar-2025 15:00:05",
                "Fri Mar 14 15:00:05 2025"
            })
    void oneMomentIsReadInEverySpelling(String time) {
        assertThat(started(time).onlyJob().start())
                .isEqualTo(Instant.parse("2025-03-14T14:00:05Z").getEpochSecond());
    }

    @Test
    void aLaterRowSettlesWhetherTheDayComesFirst() {
        assertThat(DateRange.dayOf(started("3/4/2025 10:00:00", "3/14/2025 10:00:00")
                        .jobs()
                        .get(0)
                        .start()))
                .isEqualTo("2025-03-04");
        assertThat(DateRange.dayOf(started("3/4/2025 10:00:00", "14/4/2025 10:00:00")
                        .jobs()
                        .get(0)
                        .start()))
                .isEqualTo("2025-04-03");
        assertThatThrownBy(() -> started("3/4/2025 10:00:00"))
                .hasMessageContaining("line 2: \"3/4/2025\" could have the day or the month first");
        assertThatThrownBy(() -> started("3/14/2025 10:00:00", "14/3/2025 10:00:00"))
                .hasMessageContaining("line 3: \"14/3/2025 10:00:00\" is not a time");
    }

    @ParameterizedTest
    @ValueSource(strings = {"Ystday 10:00", "10:00:00", "2025-02-30T10:00:00", "2025-03-14 10:00:00 CST", "45730.5"})
    void aTimeThatDoesNotSayWhenIsRefused(String time) {
        assertThatThrownBy(() -> started(time)).hasMessageContaining("line 2: \"" + time + "\" is not a time");
    }

    @Test
    void timesThatLostTheirSecondsAreNamed() {
        assertThat(started("3/14/2025 10:00").warnings())
                .singleElement()
                .asString()
                .contains("line 2: the times have no seconds");
    }

    /** On that night, Oslo's clocks went back from 03:00 to 02:00, which was 01:00 in UTC. */
    @ParameterizedTest
    @CsvSource({
        "02:50, 02:10, 02:40, 1800, 01:10, 01:40",
        "02:50, 02:10, 04:10, 7200, 01:10, 03:10",
        "01:00, 02:10, 04:10, 7200, 01:10, 03:10",
        "01:00, 02:10, 04:10, 10800, 00:10, 03:10",
        "02:30, 02:40, 02:10, 1800, 00:40, 01:10",
        "01:00, 01:30, 02:30, 7200, 23:30, 01:30",
        "02:50, 02:10, , 600, 01:10, 01:20"
    })
    void aJobInTheHourThatRepeatsIsChargedForAllOfItsTime(
            String submit, String start, String end, long elapsed, String utcStart, String utcEnd) {
        Dump dump = Dump.of(
                "JobID|Account|NCPUS|Submit|Start|End|ElapsedRaw\n1|geo|1|%s|%s|%s|%d\n"
                        .formatted(thatNight(submit), thatNight(start), thatNight(end), elapsed),
                List.of(),
                OSLO,
                RateCard.none());

        assertThat(dump.onlyJob().seconds()).isEqualTo(elapsed);
        assertThat(LongStream.of(dump.onlyJob().began(), dump.onlyJob().ended())
                        .mapToObj(time -> LocalTime.ofInstant(Instant.ofEpochSecond(time), UTC)
                                .toString()))
                .containsExactly(utcStart, utcEnd);
        assertThat(dump.warnings()).isEmpty();
    }

    private static String thatNight(String clock) {
        return clock == null ? "Unknown" : "2025-10-26T" + clock + ":00";
    }

    private static Dump started(String... times) {
        return Dump.of(
                "JobID|Account|NCPUS|Start|Elapsed\n"
                        + IntStream.range(0, times.length)
                                .mapToObj(id -> id + "|geo|1|" + times[id] + "|01:00:00\n")
                                .collect(joining()),
                List.of(),
                OSLO,
                RateCard.none());
    }
}
