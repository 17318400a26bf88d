package hpcbudget.slurm.sacct;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.metering.rate.JobAttempt;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ShortDurationsTest {
    private static final String HEADER = "JobID,Account,Start,End,Elapsed,AllocCPUS\n";

    @ParameterizedTest
    @CsvSource({
        "12:30:00,12:30,45000",
        "12:30:41,12:30,45041",
        "00:12:30,12:30,750",
        "02:30:00,2:30,9000",
        "03:00:00,12:30,750",
        "13:00:00,12:30,45000"
    })
    void theStartAndEndSayWhichIsMeant(String end, String elapsed, long seconds) {
        Dump dump = Dump.of(HEADER + "1,geo,2025-03-04T00:00:00,2025-03-04T" + end + "," + elapsed + ",10\n");

        assertThat(dump.onlyJob().elapsed()).isEqualTo(seconds);
        assertThat(dump.warnings()).isEmpty();
    }

    @Test
    void withoutThemItIsAsSlurmMeansItWithAWarning() {
        Dump dump = Dump.of("JobID,Account,Elapsed,AllocCPUS\n1,geo,12:30,10\n");

        assertThat(dump.onlyJob().elapsed()).isEqualTo(750);
        assertThat(dump.warnings()).singleElement().asString().contains("line 2", "read as minutes and seconds");
    }

    @Test
    void aRunningJobIsReadLikeTheOneBefore() {
        Dump dump = Dump.of(
                HEADER
                        + "1,geo,2025-03-04T00:00:00,2025-03-04T12:30:00,12:30,10\n2,geo,2025-03-04T00:00:00,Unknown,1:00,10\n");

        assertThat(dump.jobs()).extracting(JobAttempt::elapsed).containsExactly(45_000L, 3600L);
    }
}
