package hpcbudget.tests.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assertions.assertTimeoutPreemptively;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.formats.store.Gzip;
import hpcbudget.slurm.HeadNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.Tag;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.lifecycle.AfterTry;
import net.jqwik.api.lifecycle.BeforeTry;

/** Whatever is done to a file, its command gives a result or a message: never a stack trace, and never no answer. */
class DamagedInputTest {
    /** It is fixed so that a change fails only for its own faults. Try others, and a higher -Dtries, after changing a reader. */
    private static final String SEED = "1";

    /** It only tells a hang from an answer. */
    private static final Duration PATIENCE = Duration.ofMinutes(2);

    private static final String RUN = "run --at 2025-03-10T00:00:00Z";
    private static final Map<String, String> FILES = Map.of(
            "hpcbudget.yaml", """
            mode: observe
            budgets: budgets.csv
            corePrice: {usdPerWeek: 23.688}
            costs: {file: costs.csv, split: jobs, settleDays: 2}
            usage: {file: jobs.txt, timeZone: UTC}
            cluster: {cpusPerCore: 2}
            mail: {from: hpc@example.org, admin: admin@example.org}
            paced: {start: 2025-01-01, end: 2025-01-31, renew: true, carry: all, leadDays: 28, grants: [{group: bio, usd: 50, on: 2025-02-01}]}
            allocations:
              - {group: bio, cores: 10, start: 2025-01-01, end: 2025-12-31, burst: 4}
            userLimits: [{group: geo, user: lee, maxCores: 16}]
            resize: {partitions: [std], maxWorkers: 16, workersPerMachine: 4}
            rates:
              unitsPerNodeHour: 28
              nodeTypes:
                - {name: standard, partitions: [std], nodes: ["n*"], cpus: 28, memoryGb: 128, gpus: 4, factor: 1.5}
            """,
            "budgets.csv",
                    "group,weeklyBudget,owner,policy,from,parent\ngeo,\"1,000.50\",geo@example.org,core-limit,2025-01-01,\nbio,200,bio@example.org,paced,,geo\n",
            "costs.csv", "date,group,cost\n2025-01-02,bio,10\n2025-03-04,geo,1500.25\n2025-03-05,,-3\n",
            "jobs.txt", """
            JobID|JobName|Account|User|Partition|State|Submit|Start|End|Elapsed|Timelimit|AllocTRES|NodeList
            7|a|geo|lee|std|COMPLETED|2025-03-04T00:00:00|2025-03-04T01:00:00|2025-03-05T02:00:00|1-01:00:00|2-00:00:00|cpu=4,mem=8G,node=2,gres/gpu=1|n[1-2]
            8_1|b|bio|kim|std|RUNNING|2025-03-05T00:00:00|2025-03-05T00:00:00|Unknown|10:00|UNLIMITED|cpu=1,mem=1G,node=1|n3
            """,
            "wide.txt",
                    "JobID  Account  NCPUS    Elapsed \n------ -------- ----- ---------- \n7      geo          4   01:00:00 \n",
            "trace.swf",
                    "; a comment\n1 0 5 360000 40 -1 -1 40 720000 -1 1 1 1 -1 -1 -1 -1 -1\n2 900000 0 60000 80 -1 -1 80 90000 -1 1 2 2 -1 -1 -1 -1 -1\n",
            "control.csv", "2025-01-05,BU1,1500,1000,28,BU2,2200.5,2000,76\n",
            "job.sh",
                    "#!/bin/bash\n#SBATCH -p std -N 2 --ntasks-per-node=4 -c 2\n#SBATCH --mem-per-cpu=2G --gres=gpu:a100:2 --time=1-12:00:00\nsrun work\n",
            "empty.yaml", "store: {sqlite: new.db, folder: new}\n");

    private Path folder;
    private CliSandbox site;

    @Provide
    Arbitrary<List<Damage>> damage() {
        return Damage.some();
    }

    @BeforeTry
    void writeFiles() {
        folder = Shell.newFolder();
        site = new CliSandbox(folder);
        FILES.forEach(site::write);
    }

    @AfterTry
    void deleteFiles() {
        Shell.delete(folder);
    }

    @Example
    void theFilesAreGoodUntilTheyAreDamaged() {
        Stream.of(
                        RUN,
                        "charge jobs.txt",
                        "charge wide.txt --config empty.yaml",
                        "replay trace.swf --budget-share 0.7 --config empty.yaml",
                        "replay jobs.txt --budget-share 50",
                        "import control.csv",
                        "quote job.sh")
                .forEach(command -> site.run(command).output());
    }

    @Property(seed = SEED)
    void theConfiguration(@ForAll("damage") List<Damage> damage) throws IOException {
        check(damage, "hpcbudget.yaml", RUN + " --dry-run");
    }

    @Property(seed = SEED)
    void theBudgetSheet(@ForAll("damage") List<Damage> damage) throws IOException {
        check(damage, "budgets.csv", RUN + " --dry-run");
    }

    @Property(seed = SEED)
    void aWorkbook(@ForAll("damage") List<Damage> damage, @ForAll boolean inside) throws IOException {
        byte[] workbook = Workbooks.withSheet(sheet -> inside ? Damage.done(damage, sheet) : sheet);
        Files.write(folder.resolve("budgets.xlsx"), workbook);
        site.write("hpcbudget.yaml", "budgets: budgets.xlsx\ncorePrice: {usdPerWeek: 10}\ncosts: {file: costs.csv}\n");
        check(inside ? List.of() : damage, "budgets.xlsx", RUN + " --dry-run");
    }

    @Property(seed = SEED)
    void theCostFile(@ForAll("damage") List<Damage> damage) throws IOException {
        check(damage, "costs.csv", RUN + " --dry-run");
    }

    @Property(seed = SEED)
    void aDump(@ForAll("damage") List<Damage> damage) throws IOException {
        check(
                damage,
                "jobs.txt",
                "charge jobs.txt --jobs",
                RUN + " --dry-run",
                "replay jobs.txt --budget-share 50 --policy paced");
    }

    @Property(seed = SEED)
    void aFixedWidthDumpOrAGzippedOne(@ForAll("damage") List<Damage> damage, @ForAll boolean gzipped)
            throws IOException {
        if (gzipped) {
            Files.write(
                    folder.resolve("wide.txt"), Gzip.pack(FILES.get("wide.txt").getBytes(UTF_8)));
        }
        check(damage, "wide.txt", "charge wide.txt --config empty.yaml");
    }

    @Property(seed = SEED)
    void aTrace(@ForAll("damage") List<Damage> damage) throws IOException {
        check(damage, "trace.swf", "replay trace.swf --budget-share 0.7 --policy paced --config empty.yaml");
    }

    @Property(seed = SEED)
    void aControlFile(@ForAll("damage") List<Damage> damage) throws IOException {
        check(damage, "control.csv", "import control.csv");
    }

    @Property(seed = SEED)
    void aJobScript(@ForAll("damage") List<Damage> damage) throws IOException {
        check(damage, "job.sh", "quote job.sh");
    }

    @Property(seed = SEED)
    void anExport(@ForAll("damage") List<Damage> damage) throws IOException {
        Files.write(folder.resolve("store.gz"), Gzip.pack(Damage.done(damage, """
                {"version":1}
                {"shelf":"seals","key":"2025-01-01","bulky":false,"json":"\\"2025-01-01\\""}
                {"shelf":"turn","key":"current","bulky":true,"json":"{\\"at\\":\\"2025-03-01T00:00:00Z\\",\\"ended\\":true}"}
                """.getBytes(UTF_8))));
        check(List.of(), "store.gz", "restore store.gz", RUN + " --dry-run");
    }

    @Tag("slow")
    @Property(seed = SEED, tries = 3000)
    void theHeadNodesAnswerAtLength(@ForAll("damage") List<Damage> damage, @ForAll @IntRange(max = 15) int which) {
        theHeadNodesAnswer(damage, which);
    }

    /** The sections are damaged one by one as well as together, or the framing would catch nearly everything. */
    @Property(seed = SEED, tries = 200)
    void theHeadNodesAnswer(@ForAll("damage") List<Damage> damage, @ForAll @IntRange(max = 15) int which) {
        List<String> sections = List.of(Shell.read(Shell.ROOT.resolve("tests/fixtures/head-node-answer.txt"))
                .split("(?m)^== ", -1));
        String framed = IntStream.range(1, sections.size())
                .mapToObj(index -> {
                    String[] nameAndBody = sections.get(index).split("\n", 2);
                    String body = new String(
                            Damage.done(index == which ? damage : List.of(), nameAndBody[1].getBytes(UTF_8)),
                            ISO_8859_1);
                    return nameAndBody[0] + " " + body.length() + "\n" + body;
                })
                .collect(joining("", "hpcbudget 1\n", "end\n"));
        HeadNode headNode = new HeadNode(
                (verb, request) -> Damage.done(which == 0 ? damage : List.of(), framed.getBytes(ISO_8859_1)));

        Throwable failure = assertTimeoutPreemptively(
                PATIENCE,
                () -> catchThrowable(() -> {
                    ClusterSnapshot cluster = headNode.observe();
                    cluster.accounts().values().forEach(account -> account.room(SlurmField.ACCOUNT_CPU_MINUTES));
                    headNode.read(Instant.EPOCH, Optional.empty(), row -> {});
                }));

        assertThat(Stream.ofNullable(failure))
                .allSatisfy(thrown -> assertThat(thrown).isInstanceOf(UnavailableException.class));
        assertThat(which < sections.size() || failure == null)
                .as("the answer is good until it is damaged")
                .isTrue();
    }

    private void check(List<Damage> damage, String file, String... commands) throws IOException {
        byte[] damaged = Damage.done(damage, Files.readAllBytes(folder.resolve(file)));
        Files.write(folder.resolve(file), damaged);
        for (String command : commands) {
            Shell.Result result = assertTimeoutPreemptively(PATIENCE, () -> site.run(command));

            assertThat(result.err())
                    .as("%s on%n%s", command, new String(damaged, UTF_8))
                    .doesNotContain("\tat ", "Exception");
            assertThat(result.status() == 0 || result.err().contains("error: "))
                    .as("a failure says why: %s", result)
                    .isTrue();
        }
    }
}
