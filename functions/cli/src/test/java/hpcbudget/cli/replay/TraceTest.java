package hpcbudget.cli.replay;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.rate.JobPricer;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.slurm.sacct.Sacct;
import java.io.StringReader;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class TraceTest {
    private static final String FIRST = "1 0 5 3600 4 12.5 -1 4 7200 -1 1 3 9 -1 1 -1 -1 -1";
    private static final String SECOND = "2 100000 0 60 1024 -1 -1 1024 -1 -1 0 3 11 -1 1 -1 -1 -1";
    private static final Map<String, List<TraceJob>> JOBS = Map.of(
            "9",
            List.of(new TraceJob(0, 3600, 7200, 4, ServiceUnits.of(4))),
            "11",
            List.of(new TraceJob(100_000, 60, 60, 1024, ServiceUnits.of(1024))));

    @Property(tries = 300, seed = "16")
    void anSwfTraceIsReadAlikeHoweverItWasSaved(@ForAll long seed) {
        Random random = new Random(seed);
        String between = oneOf(random, " ", "    ", "\t", ",", ", ", ";", "\u00a0");
        String quote = oneOf(random, "", "", "\"");
        String decimals = oneOf(random, "", ".0", between.contains(",") ? ".00" : ",00");
        String minus = oneOf(random, "-", "\u2212");
        String rows = Stream.of(FIRST, SECOND)
                .map(row -> Stream.of(row.split(" "))
                        .map(field -> quote + field.replace("-", minus) + (field.contains(".") ? "" : decimals) + quote)
                        .collect(joining(between, oneOf(random, "", "  "), oneOf(random, "", between, " ; checked"))))
                .collect(joining(oneOf(random, "\n", "\n\n", "\n; MaxJobs: 2\n")));
        String above = oneOf(
                random,
                "",
                "; Version: 2.2\n;\n",
                "\"; Note: a, b\",,\n",
                "Jobs in 1996\n\njob" + between + "submit\n",
                "$ head trace.swf\n");
        String text = oneOf(random, "", "\uFEFF")
                + (above + rows + oneOf(random, "", "\n", "\n\u001a")).replace("\n", oneOf(random, "\n", "\r\n", "\r"));

        assertThat(read(text)).as(text).isEqualTo(JOBS);
    }

    @Test
    void thePartsOfACheckpointedJobAreNotAddedToItsWhole() {
        assertThat(read(String.join(
                        "\n", FIRST, FIRST.replace("-1 1 3", "-1 2 3"), FIRST.replace("-1 1 3", "-1 3 3"), SECOND)))
                .isEqualTo(JOBS);
    }

    @Test
    void aLineThatIsCutOffDamagedOrShiftedIsRefused() {
        assertThatThrownBy(() -> read(FIRST + "\n" + SECOND.substring(0, SECOND.indexOf("11") + 1)))
                .hasMessageContaining("line 2: this is not a line of the Standard Workload Format");
        assertThatThrownBy(() -> read(FIRST + "\nx" + SECOND)).hasMessageContaining("line 2: this is not a line");
        assertThatThrownBy(() -> read("0 " + FIRST)).hasMessageContaining("line 1: it has 19 numbers");
        assertThatThrownBy(() -> read(SECOND.replace("1024", "1,024")))
                .hasMessageContaining("\"1,024\" could have a decimal comma");
    }

    @Test
    void aDumpThatStartsWithASemicolonIsNoSwfAndItsPartsAreJoined() {
        String dump =
                ";JobID;Account;NCPUS;Submit;Start;End;ElapsedRaw\n0;1;geo;4;1000;2000;3800;1800\n1;1;geo;4;1000;3800;5600;1800\n";

        assertThat(read(dump)).isEqualTo(Map.of("geo", List.of(new TraceJob(1000, 3600, 3600, 4, ServiceUnits.of(4)))));
    }

    private static Map<String, List<TraceJob>> read(String text) {
        return Trace.read(
                        new StringReader(text),
                        new Sacct("trace", List.of(), UTC, RateCard.none(), Set.of()),
                        new JobPricer(RateCard.none(), 1),
                        LocalDate.EPOCH,
                        warnings -> assertThat(warnings).isEmpty())
                .byAccount();
    }

    private static String oneOf(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
