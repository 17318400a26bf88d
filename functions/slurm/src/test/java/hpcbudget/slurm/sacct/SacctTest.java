package hpcbudget.slurm.sacct;

import static java.time.ZoneOffset.UTC;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.RateCard;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class SacctTest {
    private static final String HEADER = "JobID|Account|NCPUS|Elapsed\n";
    private static final String ROW = "7|geo|4|1-00:00:10\n";
    private static final String JOB = "7 geo 4 86410";

    @ParameterizedTest
    @ValueSource(
            strings = {
                "JobID|Account|AllocCPUS|Elapsed\n7|geo|4|1-00:00:10\n7.batch|geo|4|1-00:00:10\n",
                "elapsedraw|ncpus|ACCOUNT|jobidraw|\r\n86410|4|GEO|7|\r\n",
                "JobID|Account|NCPUS|Elapsed\r7|geo|4|1-00:00:10\r\u001a",
                "\uFEFFJobID;Account;AllocTRES;Elapsed\n7;geo;cpu=4,mem=1.50G;24:00:10\n\uFEFFJobID;Account;AllocTRES;Elapsed\n",
                "JobID,AllocTRES,NodeList,Account,Elapsed\n7,cpu=4,node=2,n[1,3],geo,1-00:00:10\n",
                "JobID,NodeList,NCPUS,Account,Elapsed\n7,a1,b1,4,geo,1-00:00:10\n",
                "\"JobID\",\"AllocTRES\",\"Account\",\"Elapsed\"\n\"7\",\"cpu=4,node=2\",\"geo\",\"1-00:00:10\"\n",
                "JobID☃Account☃NCPUS☃Elapsed\n7☃geo☃4☃1-00:00:10\n",
                "JobID<sep>Account<sep>NCPUS<sep>Elapsed\n7<sep>geo<sep>4<sep>1-00:00:10\n",
                "JobID|JobName|Account|NCPUS|Elapsed|Comment\n7|a|b\nc|geo|4|1-00:00:10|two\n\nlines\n",
                "$ sacct\nJobID    JobName Account NCPUS    Elapsed \n------- -------- ------- ----- ---------- \n7       a b long     geo     4 1-00:00:10 \n7.bat+     batch     geo     4 1-00:00:10 \n",
                "JobID  JobName Account NCPUS    Elapsed\n----- -------- ------- ----- ----------\n7     größer     geo     4 1-00:00:10\n",
                "JobID  JobName Account NCPUS    Elapsed\n----- -------- ------- ----- ----------\n7       größer     geo     4 1-00:00:10\n",
                "JobID|Account|NCPUS|Start|End|ElapsedRaw\n7|geo|4|2000|1000|0\n7|geo|4|2000|88410|86410\n",
                "JobID  Account  NCPUS  Elapsed\n7      geo      4      1-00:00:10\n7.0             4      1-00:00:10\n",
                "| Job ID | Account | Alloc CPUS | Elapsed |\n|---|---|---|---|\n| 7 | geo | 4 | 1-00:00:10 |\n"
            })
    void theSameJobIsReadHoweverItWasDumped(String text) {
        Dump dump = Dump.of(text);

        assertThat(dump.summary()).containsExactly(JOB);
        assertThat(dump.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ",JobID,Account,Elapsed,AllocCPUS\n0,7,geo,1 days 00:00:10,4.0\n",
                "Unnamed: 0,job_id,account,user,elapsed,alloc_cpus\n0,7.0,geo,lee,\"1 day, 0:00:10\",4\n1,7.1,geo,,0:00:10,4\n",
                "sep=;\nJobs in March;;;\n;;;\nJobID;Account;ElapsedRaw;NCPUS;;\n7;geo;86 410;4,00;;\n;;;\nTotal;;86 410;4\n",
                "JobID,User,Account,ElapsedRaw,NCPUS\n7,lee,geo,\"86,410\",4\n7,,geo,100,4\n",
                "JobID,JobName,Account,Elapsed,NCPUS\n\"=\"\"7\"\"\",\"say \"\"a\"\",\nb\",geo,24:00:10,4\n",
                "JobID\tAccount\tElapsed\tNCPUS\tStart\n'7\tgeo\tP1DT0H0M10S\t4\tNaT\n"
            })
    void aPassThroughPandasOrASpreadsheetChangesNothing(String text) {
        assertThat(Dump.of(text).summary()).containsExactly(JOB);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[lee@login1 ~]$ sacct -XP -o JobID,Account,NCPUS,Elapsed | cat\n%s[lee@login1 ~]$ ",
                "Last login: Mon Mar  3 09:00:00 2025\n(base) lee@login1:~/runs$ sacct -XP \\\n  -o JobID,Account,NCPUS,Elapsed\n%s(base) lee@login1:~/runs$ exit\n",
                "\u001b[01;32mroot@head\u001b[00m:~# sacct -P\n%s\u001b[01;32mroot@head\u001b[00m:~# \n",
                "sacct: Jobs Eligible in the time window from Sat Mar 01 00:00:00 2025 to Mon Mar 31 00:00:00 2025\n%ssacct: debug:  done\n",
                "login1%% sacct -P\n%slogin1%% \n"
            })
    void aPromptOrSacctsNoteAroundTheTableIsPassedOver(String around) {
        Dump dump = Dump.of(around.formatted(HEADER + ROW));

        assertThat(dump.summary()).containsExactly(JOB);
        assertThat(dump.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "7|geo||4|1-00:00:10\n",
                "7;|;geo;|;;|;4;|;1-00:00:10;|;\n",
                "7||geo||||4||1-00:00:10\n",
                "7::geo::a|b::4::1-00:00:10\n",
                "7,geo,a|b,4,1-00:00:10\n",
                "7|geo|a> b\nc|4|1-00:00:10\n",
                "$ sacct -n\n7      geo    mesh     4 1-00:00:10 \n7.0    geo     4 1-00:00:10 \n"
            })
    void withNoHeaderTheDelimiterIsTheOneThatMakesSenseOfTheColumns(String text) {
        assertThat(Dump.of(text, List.of("JobID", "Account%20", "JobName", "NCPUS", "Elapsed"), UTC, RateCard.none())
                        .summary())
                .containsExactly(JOB);
    }

    @Test
    void barsAndLineBreaksInSeveralFreeTextColumnsStayInThem() {
        Dump dump = Dump.of("""
                Account|Comment|NCPUS|JobID|JobName|State|Elapsed|SubmitLine|User|UID|WorkDir
                geo|x|y|4|1|qc|trim|COMPLETED|00:01:00|sbatch -J qc|trim --wrap sleep 4
                ls | wc -l
                echo 12|cat|lee|1001|/home/a|b
                c|d
                bio||2|2|"a|FAILED|00:02:00|sbatch b"|kim|1002|/home
                """);

        assertThat(dump.summary()).containsExactly("1 geo 4 60", "2 bio 2 120");
        assertThat(dump.jobs()).extracting(JobAttempt::user).containsExactly("lee", "kim");
        assertThat(dump.lines()).containsExactly(2L, 6L);
    }

    @Test
    void joinedDumpsAreEachReadByTheirOwnHeader() {
        Dump dump = Dump.of(
                "JobID|Account|User|NCPUS|Elapsed\n1|geo|lee|4|00:01:00\nJobID,User,Account,NCPUS,Elapsed\n2,kim,bio,2,00:02:00\n");

        assertThat(dump.summary()).containsExactly("1 geo 4 60", "2 bio 2 120");
    }

    @Test
    void aDumpLongerThanTheBufferLosesNoRow() {
        String rows = IntStream.range(0, 120_000)
                .mapToObj(id -> id + "|geo|4|00:01:00\r\n")
                .collect(joining());

        assertThat(Dump.of(HEADER + rows).jobs())
                .extracting(JobAttempt::id)
                .isEqualTo(
                        IntStream.range(0, 120_000).mapToObj(Integer::toString).toList());
    }

    @Test
    void aJobThatIsBeingExpeditedIsUnfinished() {
        Dump dump =
                Dump.of("JobID|Account|NCPUS|State|Elapsed\n1|geo|4|EXPEDITING|00:00:00\n2|geo|4|NODE_FAIL|00:01:00\n");

        assertThat(dump.jobs()).extracting(JobAttempt::finished).containsExactly(false, true);
        assertThat(dump.warnings()).isEmpty();
    }

    @Test
    void theSecondRowOfAResizedJobCountsOnlyItsOwnTime() {
        Dump dump = Dump.of(
                "JobID|Account|NCPUS|State|Submit|Start|ElapsedRaw\n3|a|4|RESIZING|999999|1000000|8\n3|a|3|COMPLETED|1000008|1000000|30\n");

        assertThat(dump.summary()).containsExactly("3 a 4 8", "3 a 3 22");
        assertThat(dump.warnings()).isEmpty();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "\n", "$ sacct -P\n"})
    void aDumpWithNotEvenAHeaderIsBlank(String text) {
        assertThat(Dump.of(text).outcome().blank()).isTrue();
        assertThat(Dump.of(text).warnings())
                .singleElement()
                .asString()
                .startsWith("jobs.txt has no jobs and no header");
        assertThat(Dump.of(text + HEADER).outcome()).isEqualTo(new Sacct.Outcome(false, List.of()));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "sacct: error: slurmdbd: Unknown error 1021",
                "sacct: fatal: Could not establish a configuration source",
                "slurm_load_jobs error: Socket timed out",
                "Slurm accounting storage is disabled",
                "bash: sacct: command not found",
                "Killed",
                "dump.sh: line 3:  4242 Killed                  sacct -aXP",
                "client_loop: send disconnect: Broken pipe",
                "^C"
            })
    void aFailureOfSacctIsRefusedWhereverItStands(String failure) {
        String table = "JobID|Account|NCPUS|Elapsed|JobName\n1|geo|4|02:00:00|mesh\n";

        assertThatThrownBy(() -> Dump.of(table + failure + "\n"))
                .hasMessageContaining("line 3: sacct failed with \"" + failure);
        assertThatThrownBy(() -> Dump.of(failure + "\n" + table)).hasMessageContaining("line 1: sacct failed");
    }

    static Stream<Arguments> mistakes() {
        String named = "JobID|JobName|Account|NCPUS|Elapsed|Comment\n";
        return Stream.of(
                Arguments.of(
                        "JobID|NCPUS\n1|4\n",
                        "line 1: it lacks the columns Account, Elapsed; this gives all that is needed: sacct "),
                Arguments.of(HEADER + "1.0|geo|4|00:01:00\n", "every row is a job's step"),
                Arguments.of(HEADER + "1|geo|1.200|00:01:00\n", "could be in thousands"),
                Arguments.of(HEADER + "1|geo|4.5|00:01:00\n", "line 2: \"4.5\" is not a whole number"),
                Arguments.of(
                        HEADER + ROW + "1.23457E+11|geo|4|00:01:00\n",
                        "line 3: \"1.23457E+11\" is not a job's id, but what a spreadsheet rounds one to"),
                Arguments.of(ROW, "line 1: there is no header"),
                Arguments.of(ROW + HEADER + ROW, "line 1: there is no header above it"),
                Arguments.of("meta:\n  plugin:\n", "it is YAML"),
                Arguments.of(HEADER + ROW + "2|geo", "line 3: it has 2 fields where 4 are expected"),
                Arguments.of(named + "1|a|geo|4|00:01:00|\n12", "line 3: it has 1 field where 6 are expected"),
                Arguments.of(named + "1|cut of\n2|b|bio|4|00:01:00|\n", "line 2: it has 2 fields where 6 are expected"),
                Arguments.of(
                        named + "1|a|geo|4|00:01:00|\n2|b|bio|four|00:01:00|\n", "line 3: \"four\" is not an amount"),
                Arguments.of(named + "1|a|geo|4|00:01:00|\nx|b|bio|4|00:01:00|\n", "line 3: \"x\" is not a job's id"),
                Arguments.of(
                        "JobID|JobName|Account|Comment|NCPUS|Elapsed\n1|a|bio|geo|c|4|00:01:00\n",
                        "line 2: a job's name or comment has the delimiter in it, so its Account could be \"geo\" or \"bio\""),
                Arguments.of(HEADER + "1|geo|4|00:01:00|x\n", "line 2: it has 1 field too many"),
                Arguments.of(HEADER + "1|geo|4|soon\n", "line 2: \"soon\" is not a duration"),
                Arguments.of(HEADER + "1|geo|4|2:00\n", "line 2: \"2:00\" could be hours and minutes"),
                Arguments.of(HEADER + "1|geo|4|0.0833\n", "line 2: \"0.0833\" could be days, hours or seconds"),
                Arguments.of("JobID|Account|NCPUS|ElapsedRaw\n1|geo|4|\n", "line 2: ElapsedRaw is empty"),
                Arguments.of(HEADER + "1|geo|4|700-00:00:00\n", "line 2: job 1 is too long"),
                Arguments.of("JobID Account NCPUS Elapsed\n1 4 00:01:00\n", "line 2: it has 3 words for 4 columns"),
                Arguments.of(
                        "JobID Account NCPUS  Elapsed\n----- ------- ----- --------\n1     geophy+     4 00:01:00\n",
                        "line 3: Account is cut short"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void whatCannotBeChargedIsRefusedWithItsCause(String dump, String message) {
        assertThatThrownBy(() -> Dump.of(dump))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    static Stream<Arguments> doubts() {
        return Stream.of(
                Arguments.of(HEADER + ROW + "Checked by Lee\n", "jobs.txt line 3: this is not a job, and was left out"),
                Arguments.of(
                        "JobID|Account|Elapsed|AllocTRES\n1|geo|01:00:00|cpu=12",
                        "line 2: the last line has no line break"),
                Arguments.of(
                        HEADER + ROW + "JobID|Account|NCPUS|Elapsed|Submit\n",
                        "line 3: this header differs from the last"),
                Arguments.of(
                        HEADER + "8|geo|8|07:00:00\n8|geo|8|14:00:00\n",
                        "line 3: a job's id is repeated, and no column says whether it was requeued"),
                Arguments.of(
                        "JobID|Account|NCPUS|Start|End|ElapsedRaw\n1|geo|4|1000|3000|2000\n1|geo|4|2000|4000|2000\n",
                        "line 3: two rows of a job overlap in time"),
                Arguments.of(
                        "JobID|Account|NCPUS|Submit|Start|ElapsedRaw\n1|geo|4|3000|2000|2000\n",
                        "line 2: a job starts before it was submitted"),
                Arguments.of(
                        "JobID|Account|AllocTRES|Elapsed\n1|geo||01:00:00\n2|geo||01:00:00\n3|geo||00:00:00\n",
                        "line 2 and 1 other: a job ran but has no CPUs"));
    }

    @ParameterizedTest
    @MethodSource("doubts")
    void whatMayBeChargedWronglyIsReadWithAWarning(String text, String warning) {
        assertThat(Dump.of(text).warnings()).singleElement().asString().contains(warning);
    }
}
