package hpcbudget.slurm.sacct;

import static java.time.ZoneOffset.UTC;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.RowVersions;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.rate.ChargingRules;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.RateCard;
import hpcbudget.core.metering.rate.Resources;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TresListTest {
    private static final RateCard RATES = new RateCard(RowVersions.fixed(List.of(
            new NodeType(
                    "gpu",
                    List.of("gpu"),
                    List.of(),
                    28,
                    0,
                    4,
                    ServiceUnits.of(56),
                    false,
                    ChargingRules.PLAIN,
                    null,
                    null),
            new NodeType(
                    "fat",
                    List.of("fat"),
                    List.of(),
                    28,
                    131_072,
                    0,
                    ServiceUnits.of(28),
                    false,
                    ChargingRules.PLAIN,
                    null,
                    null))));

    @Test
    void gpusListedWithAndWithoutTheirTypeAreTheSameGpus() {
        assertThat(Cells.resources("cpu=2,gres/gpu:l4=2,gres/gpu=2,gres/gpumem=9G,mem=2T,node=1", 0, 0))
                .isEqualTo(new Resources(2, 2_097_152, 2, 1, 2));
        assertThat(Cells.resources("gres/gpu:l4=2,gres/gpu:a100=1", 8, 2).gpus())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "32Gc|||; 196608; 0",
                "1.50Gn|||; 3072; 0",
                "4000M|||; 4000; 0",
                "2147486448Mn|||; 16800; 0",
                "0?|||; 0; 0",
                "1Gn||gpu:v100:3|; 2048; 3",
                "|cpu=1,gres/gpu=2,mem=8G||; 8192; 2",
                "32Gc|||cpu=6,mem=1G,node=2; 1024; 0",
                "32Gc|||cpu=6,node=2; 0; 0"
            })
    void whatWasAskedForStandsInOnlyWhereAllocTresIsEmpty(String cells, long megabytes, long gpus) {
        Dump dump = charged(
                "JobID|Account|Partition|Elapsed|NCPUS|NNodes|ReqMem|ReqTRES|AllocGRES|AllocTRES\n1|geo|fat|01:00:00|6|2|"
                        + cells + "\n");

        assertThat(dump.onlyJob().resources()).isEqualTo(new Resources(6, megabytes, gpus, 2, 6));
    }

    @Test
    void ratesNeedAllocTresOrAllThatStandsInForIt() {
        assertThat(charged("JobID|Account|Partition|Elapsed|NCPUS|NNodes|ReqMem\n1|geo|fat|01:00:00|2|1|32Gc\n")
                        .onlyJob()
                        .resources()
                        .memoryMb())
                .isEqualTo(65_536);
        assertThatThrownBy(() -> charged("JobID|Account|Partition|Elapsed|NCPUS\n"))
                .hasMessageContaining("it lacks the column AllocTRES");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = ';',
            value = {
                "gpu|cpu=1,gres/shard=8; gpu|cpu=1,gres/gpu=1; line 2: a job has parts of GPUs",
                "gpu|cpu=1,gres/gpu=1; gpu|cpu=1,gres/mps=50; line 3: a job has parts of GPUs",
                "fat|cpu=1,mem=1G; gpu|cpu=1; line 3: a job ran where GPUs have a rate",
                "fat|cpu=1; gpu|cpu=1,gres/gpu=1; line 2: a job ran where memory has a rate"
            })
    void whatHasARateButIsNotChargedIsNamed(String first, String second, String warning) {
        assertThat(charged(twoJobs(first, second)).warnings())
                .singleElement()
                .asString()
                .contains(warning);
        assertThat(Dump.of(twoJobs(first, second)).warnings()).isEmpty();
    }

    @Test
    void aJobWithNoGpuIsNoSurpriseWhereAnotherHasOne() {
        assertThat(charged(twoJobs("gpu|cpu=1", "gpu|cpu=1,gres/gpu=1")).warnings())
                .isEmpty();
    }

    private static String twoJobs(String first, String second) {
        return "JobID|Account|Elapsed|Partition|AllocTRES\n1|geo|01:00:00|" + first + "\n2|geo|01:00:00|" + second
                + "\n";
    }

    private static Dump charged(String text) {
        return Dump.of(text, List.of(), UTC, RATES);
    }
}
