package hpcbudget.slurm.sacct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.Resources;
import java.util.Collections;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class JsonDumpTest {
    /** As Slurm 22.05 writes it. */
    private static final String PLAIN = """
            {"account": "Geo", "array": {"job_id": 5, "task_id": 1}, "het": {"job_id": 0, "job_offset": null}, "cluster": "lab",
             "job_id": 7, "name": "a|b", "nodes": "n[1-2]", "partition": "gpu", "qos": "normal", "user": "lee",
             "state": {"current": "REQUEUED"}, "steps": [{"time": {"elapsed": 1}}],
             "time": {"elapsed": 60, "submission": 1000, "start": 2000, "end": 2060, "limit": 5},
             "tres": {"allocated": [{"type": "cpu", "name": null, "count": 4}, {"type": "mem", "name": null, "count": 1536},
               {"type": "energy", "name": null, "count": null}, {"type": "node", "name": null, "count": 2},
               {"type": "gres", "name": "gpu", "count": 2}, {"type": "gres", "name": "gpu:l4", "count": 2}]}}""";

    /** As Slurm 24.11 writes it. */
    private static final String WRAPPED = PLAIN.replace(
                    "\"task_id\": 1", "\"task_id\": {\"set\": true, \"infinite\": false, \"number\": 1}")
            .replace("\"job_offset\": null", "\"job_offset\": {\"set\": false, \"infinite\": false, \"number\": 0}")
            .replace("\"limit\": 5", "\"limit\": {\"set\": true, \"infinite\": false, \"number\": 5}")
            .replace("\"REQUEUED\"", "[\"PENDING\", \"REQUEUED\"]")
            .replace("\"count\": null", "\"count\": -2")
            .replace("null", "\"\"");

    private static final JobAttempt JOB = new JobAttempt(
            "lab",
            "7",
            "5_1",
            "geo",
            "lee",
            "gpu",
            "normal",
            "REQUEUED",
            1000,
            2000,
            2060,
            60,
            300,
            new Resources(4, 1536, 2, 2, 4),
            "n[1-2]");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{\n \"meta\": {}, \"errors\": [], \"jobs\": [%s]\n}\n",
                "{\"jobs\":[%s],\"errors\":[],\"warnings\":[]}",
                "\uFEFF[\n%s\n]\n",
                "%s\n",
                "[lee@login1 ~]$ sacct --json\n{\"jobs\": [%s]}\n[lee@login1 ~]$ "
            })
    void everyVersionsJobIsReadWholeOrThroughJq(String document) {
        assertThat(Dump.of(document.formatted(PLAIN)).jobs()).containsExactly(JOB);
        assertThat(Dump.of(document.formatted(WRAPPED)).jobs()).containsExactly(JOB);
        assertThat(Dump.of(document.formatted(PLAIN)).warnings()).isEmpty();
    }

    @Test
    void documentsThatWereJoinedAreAllReadHoweverLong() {
        String document =
                "{\"jobs\": [" + String.join(",", Collections.nCopies(1500, PLAIN.replace("\n", ""))) + "]}\n";

        Dump dump = Dump.of(document + "$ sacct --json\n" + document + document);

        assertThat(dump.jobs()).hasSize(4500);
        assertThat(dump.lines().stream().distinct()).containsExactly(1L, 3L, 4L);
    }

    @Test
    void aJobThatIsRunningHasNoEnd() {
        assertThat(Dump.of(WRAPPED.replace("2060", "0")).onlyJob().end()).isEqualTo(JobAttempt.UNKNOWN);
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of(
                        "{\"jobs\": [],\n\"errors\": [{\"error\": \"Unable to connect to database\", \"error_number\": 7000}]}",
                        "line 2: sacct failed with \"Unable to connect to database\""),
                Arguments.of("{\"jobs\": [" + PLAIN + ",\n", "line 8: the JSON is cut off"),
                Arguments.of("{\"jobs\": []}\nsacct: error: slurmdbd: Unknown error 1021\n", "line 2: sacct failed"),
                Arguments.of(
                        "{\"jobs\": [\n{\"job_id\": 1, \"account\": \"geo\"}]}", "line 2: a job has no time.elapsed"),
                Arguments.of("{\"nodes\": []}", "check that this is the output of sacct --json"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aDocumentThatIsNotWholeIsRefused(String text, String message) {
        assertThatThrownBy(() -> Dump.of(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }
}
