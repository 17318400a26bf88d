package hpcbudget.cli.command.trace;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.slurm.sacct.Cells;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RowRelayTest {
    private static final JobAttempt JOB = JobAttempt.planned("", "", Cells.resources("cpu=1", 1, 1), 60);

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 8192, 50_000})
    void everyRowArrivesOnceAndInOrder(int rows) {
        List<Long> lines = new ArrayList<>();
        RowRelay relay = new RowRelay((job, line) -> lines.add(line));

        LongStream.range(0, rows).forEach(line -> relay.accept(JOB, line));
        relay.finish();

        assertThat(lines).isEqualTo(LongStream.range(0, rows).boxed().toList());
    }

    @ParameterizedTest
    @ValueSource(longs = {0, 49_000, 49_999})
    void aFailureOnTheOtherThreadIsThrownAsItIs(long badLine) {
        BadInputException failure = new BadInputException("too large");
        RowRelay relay = new RowRelay((job, line) -> {
            if (line == badLine) {
                throw failure;
            }
        });

        assertThatThrownBy(() -> {
                    LongStream.range(0, 50_000).forEach(line -> relay.accept(JOB, line));
                    relay.finish();
                })
                .isSameAs(failure);
    }
}
