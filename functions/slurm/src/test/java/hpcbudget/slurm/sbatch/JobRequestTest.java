package hpcbudget.slurm.sbatch;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.metering.rate.Resources;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class JobRequestTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            -n 30                                            | 30  | 0      | 0 | 2
            --mem=0                                          | 1   | 131072 | 0 | 1
            -n 56 --ntasks-per-node=4 --exclusive            | 392 | 0      | 56 | 14
            --exclusive --mem-per-cpu=512                    | 28  | 14336  | 4 | 1
            --exclusive=user -n 2                            | 2   | 0      | 0 | 1
            --gpus=2 --mem-per-gpu=100G --cpus-per-gpu=14    | 28  | 204800 | 2 | 1
            -N 2 -c 4 --gres=gpu:a100:2 --mem-per-cpu=1G     | 8   | 8192   | 4 | 2
            --gres=gpu:1,gpumem:20                           | 1   | 0      | 1 | 1
            --gres=gpu,gpu_mem:16G                           | 1   | 0      | 1 | 1
            """)
    void aScriptsOptionsGiveTheJobsTotals(String options, long cpus, long megabytes, long gpus, long nodes) {
        JobRequest request = new JobRequest();
        request.readScript("job.sh", "#!/bin/bash\n#SBATCH " + options + "\n");

        assertThat(request.resources(28, 131_072, 4))
                .extracting(Resources::cpus, Resources::memoryMb, Resources::gpus, Resources::nodes)
                .containsExactly(cpus, megabytes, gpus, nodes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-t 0", "--time=0-00:00:00", "-t UNLIMITED", "--time=infinite", "--time=-1"})
    void aJobWithNoTimeLimitIsNotTakenToBeFree(String options) {
        JobRequest request = new JobRequest();
        request.readScript("job.sh", "#!/bin/bash\n#SBATCH " + options + "\n");

        assertThat(request.seconds()).isEmpty();
    }
}
