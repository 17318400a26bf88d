package hpcbudget.slurm.sacct;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.Resources;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SacctTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "JobID|Account|AllocCPUS|Elapsed\n7|geo|4|1-00:00:10\n7.batch|geo|4|1-00:00:10\n",
                "elapsedraw|ncpus|ACCOUNT|jobidraw|\r\n86410|4|GEO|7|\r\n",
                "\uFEFFJobID;Account;AllocTRES;Elapsed\n7;geo;cpu=4,mem=1.50G;24:00:10\nJobID;Account;AllocTRES;Elapsed\n",
                "JobID,AllocTRES,NodeList,Account,Elapsed\n7,cpu=4,node=2,n[1,3],geo,1-00:00:10\n",
                "\"JobID\",\"AllocTRES\",\"Account\",\"Elapsed\"\n\"7\",\"cpu=4,node=2\",\"geo\",\"1-00:00:10\"\n",
                "JobID☃Account☃NCPUS☃Elapsed\n7☃geo☃4☃1-00:00:10\n",
                "JobID|JobName|Account|NCPUS|Elapsed|Comment\n7|a|b\nc|geo|4|1-00:00:10|two\n\nlines\n",
                "$ sacct\nJobID    JobName Account NCPUS    Elapsed \n------- -------- ------- ----- ---------- \n7       a b long     geo     4 1-00:00:10 \n7.bat+     batch     geo     4 1-00:00:10 \n"
            })
    void theSameJobIsReadHoweverItWasDumped(String dump) {
        assertThat(read(dump.getBytes(UTF_8)))
                .extracting(
                        JobAttempt::id,
                        JobAttempt::account,
                        job -> job.resources().cpus(),
                        JobAttempt::elapsed)
                .containsExactly(tuple("7", "geo", 4L, 86_410L));
    }

    @Test
    void gpusListedWithAndWithoutTheirTypeAreTheSameGpus() {
        assertThat(Cells.resources("cpu=2,gres/gpu:l4=2,gres/gpu=2,gres/gpumem=9G,mem=2T,node=1", 0, 0))
                .isEqualTo(new Resources(2, 2_097_152, 2, 1, 2));
        assertThat(Cells.resources("gres/gpu:l4=2,gres/gpu:a100=1", 8, 2).gpus())
                .isEqualTo(3);
    }

    @Test
    void theSecondRowOfAResizedJobCountsOnlyItsOwnTime() {
        assertThat(read("JobID|Account|NCPUS|Submit|Start|End|ElapsedRaw\n3|a|3|1000008|1000000|1000030|30\n"
                                .getBytes(UTF_8))
                        .get(0)
                        .seconds())
                .isEqualTo(22);
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(
                        "JobID|NCPUS\n1|4\n",
                        "line 1: it lacks the columns Account, Elapsed; this gives all that is needed: sacct "),
                Arguments.of("JobID|Account|NCPUS|Elapsed\n1.0|geo|4|00:01:00\n", "every row is a job's step"),
                Arguments.of("JobID|Account|NCPUS|Elapsed\n1|geo|1.200|00:01:00\n", "could be in thousands"),
                Arguments.of("1|geo|4|00:01:00\n", "line 1: there is no header"),
                Arguments.of(
                        "JobID|Account|NCPUS|Elapsed\n1|geo|4|00:01:00\n2|geo",
                        "line 3: it has 2 fields where 4 are expected"),
                Arguments.of("JobID|Account|NCPUS|Elapsed\n1|geo|4|soon\n", "line 2: \"soon\" is not a duration"),
                Arguments.of(
                        "JobID Account NCPUS  Elapsed\n----- ------- ----- --------\n1     geophy+     4 00:01:00\n",
                        "line 3: Account is cut short"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void whatCannotBeChargedIsRefusedWithItsCause(String dump, String message) {
        assertThatThrownBy(() -> read(dump.getBytes(UTF_8)))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private static List<JobAttempt> read(byte[] bytes) {
        List<JobAttempt> jobs = new ArrayList<>();
        new Sacct("jobs.txt", List.of(), UTC, Set.of())
                .read(new ByteArrayInputStream(bytes), (job, line) -> jobs.add(job));
        return jobs;
    }
}
