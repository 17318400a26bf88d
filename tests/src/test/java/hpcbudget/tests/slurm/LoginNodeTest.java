package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.tests.lab.CliSandbox;
import hpcbudget.tests.lab.Shell;
import hpcbudget.tests.lab.SlurmLab;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An ordinary user prices a job and sees their own usage with no configuration, and gets the administrator's figures. */
@Tag("slow")
class LoginNodeTest {
    @TempDir
    private static Path folder;

    private static SlurmLab slurm;
    private static CliSandbox site;

    @BeforeAll
    static void runACycle() {
        slurm = new SlurmLab("""
                NodeName=n1 Port=@P10@ Sockets=1 CoresPerSocket=64 ThreadsPerCore=1 RealMemory=65536
                NodeName=n2 Port=@P12@ Sockets=1 CoresPerSocket=64 ThreadsPerCore=1 RealMemory=65536
                NodeName=gpu1 Port=@P11@ Sockets=1 CoresPerSocket=28 ThreadsPerCore=1 RealMemory=262144 Gres=gpu:a100:4
                PartitionName=main Nodes=n1 Default=YES DefaultTime=60 DefMemPerCPU=2048
                PartitionName=whole Nodes=n1 MaxTime=1-00:00:00 OverSubscribe=EXCLUSIVE
                PartitionName=gpu Nodes=gpu1 DefCpuPerGPU=14
                PartitionName=sliced Nodes=n1,n2 DefaultTime=60 DefMemPerCPU=1024
                """, "");
        slurm.addAccounts("geo");
        LocalDate today = LocalDate.now(ZoneOffset.UTC);
        site = new CliSandbox(folder, slurm.environment())
                .write("hpcbudget.yaml", """
                        mode: enforce
                        cluster: {transport: local, cpusPerCore: 1}
                        allocations: [{group: geo, cores: 64, start: %s, end: %s}]
                        rates:
                          unitsPerNodeHour: 64
                          minimumMinutes: 10
                          minimumUnits: 1
                          factors: [{qos: premium, factor: 2}, {qos: free, factor: 0}, {minNodes: 2, factor: 0.75}]
                          nodeTypes:
                            - {name: plain, partitions: [main, whole], cpus: 64, memoryGb: 64}
                            - {name: parts, partitions: [sliced], cpus: 64, memoryGb: 64, combine: sum, slices: 8}
                            - {name: a100, partitions: [gpu], nodes: ["gpu*"], cpus: 28, gpus: 4, factor: 4}
                        """.formatted(today, today.plusYears(1)));
        site.run("run").output();
    }

    @AfterAll
    static void stopSlurm() {
        slurm.close();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -J defaults                           | 2.00
            -n 4 --mem=1G -t 1-12                 | 144.00
            --mem 0 --time=30:00 --requeue        | 32.00
            -c2 --mem-per-cpu=8G --array=1-9      | 16.00
            --exclusive --mem=1G -t 15            | 16.00
            --exclusive=user                      | 2.00
            -p sliced --exclusive                 | 128.00
            -p whole                              | 1536.00
            -p gpu -c 1 --gres=gpu:a100:4 -t 100  | 426.67
            -p gpu -c 1 --gres=gpu:1,gpumem:20 -t 60 | 64.00
            -p gpu --gpus 1 -t 1:00:00            | 128.00
            -n 32 -t 1                            | 10.67
            -n 32 --qos=free                      | 1.00
            -q Premium                            | 4.00
            -p sliced -n 4                        | 8.00
            -p sliced -n 4 --mem=4097M            | 16.00
            -p sliced -N 2 -n 10 -q premium       | 48.00
            """)
    void aScriptIsQuotedWithThePartitionsDefaults(String options, BigDecimal units) {
        Path script = Shell.write(
                slurm.folder().resolve("work/job.sh"),
                "#!/bin/bash\n#SBATCH " + options + " # why\nhostname\n#SBATCH -n 50\n");

        assertThat(asUser("myquote job.sh").output()).startsWith(units + " service units");
        assertThat(asUser("myquote " + options).output()).startsWith(units + " service units");
        assertThat(site.json("quote " + script).get("serviceUnits").decimalValue())
                .isCloseTo(units, within(new BigDecimal("0.005")));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            myquote -p gup      | there is no partition gup; give -p and one of main, whole, gpu, sliced
            myquote -p gpu      | the job has no time limit
            myquote -t soon     | --time soon will not do
            myquote --mem lots  | --mem lots will not do
            myquote missing.sh  | missing.sh cannot be read
            myusage 2025-02-30  | 2025-02-30 is not a day
            """)
    void whatCannotBePricedIsRefused(String command, String complaint) {
        Shell.Result result = asUser(command);

        assertThat(result.status()).isEqualTo(2);
        assertThat(result.err()).contains(complaint);
    }

    @Test
    void aUsersOwnUsageIsWhatIsCharged() {
        slurm.runBriefly("-A geo -n 16", "-A geo -p gpu --gpus 1 -t 5", "-A geo -p sliced -N 2 -n 10");
        site.run("run").output();
        JsonNode charged = site.json("usage geo");

        String[] row = asUser("myusage").output().lines().toList().get(1).split(" +", -1);

        assertThat(row).startsWith("geo", "3");
        assertThat(Double.parseDouble(row[2]))
                .isCloseTo(charged.get("coreHours").asDouble(), within(0.0051));
        assertThat(Double.parseDouble(row[3]))
                .isPositive()
                .isCloseTo(charged.get("serviceUnits").asDouble(), within(0.0051));
    }

    @Test
    void withNoConfigurationGpusAreNotPricedAsCpus(@TempDir Path empty) {
        Shell.Result result = new CliSandbox(empty).run("quote --partition gpu --cpus 1 --gpus 4 --time 100");

        assertThat(result.out()).isEmpty();
        assertThat(result.err()).contains("GPUs cannot be priced without the site's rates", "myquote");
    }

    private static Shell.Result asUser(String command) {
        return slurm.asUser(slurm.folder().resolve("hpcbudget") + "/" + command);
    }
}
