package hpcbudget.cdk;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StackOptionsTest {
    @Test
    void aStackKeepsItsNameWhenItGainsClusters() {
        StackOptions options = options("cluster=lab clusters=lab,gpu slurm=/apps/slurm slurm.gpu=/opt/slurm");

        assertThat(options.stackName()).isEqualTo("hpcbudget-lab");
        assertThat(options.clusters())
                .extracting(each -> each.address().name() + " " + each.paths().bin())
                .containsExactly("lab /apps/slurm/bin", "gpu /opt/slurm/bin");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
        stack=s                                       | -c cluster=NAME
        clusters=cpu,gpu                              | -c stack=NAME
        cluster=cpu clusters=hpc:pcs_a                | NAME:CLUSTER_ID:LOGIN_GROUP_ID
        cluster=cpu clusters=hpc:pcs_a:pcs_b          | -c slurm.hpc=
        cluster=cpu clusters=cpu:mi-0123456789abcdef0 | give each cluster once
        cluster=cpu memoryMb=2GB                      | -c memoryMb=2048
        cluster=cpu state.cpu=shared                  | plain absolute paths
        cluster=cpu meter=yes                         | -c meter=yes: give true or false
        cluster=cpu resize=1                          | -c resize=1: give true or false
        """)
    void aMistakeIsRefusedWithItsRemedy(String context, String remedy) {
        assertThatThrownBy(() -> options(context))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining(remedy);
    }

    @ParameterizedTest
    @ValueSource(strings = {"false", "no", "Off", "0", ""})
    void anyWordForNoLeavesAFeatureOff(String word) {
        assertThat(options("cluster=cpu resize=" + word).resize()).isFalse();
    }

    private static StackOptions options(String pairs) {
        Map<String, String> context = Stream.of((pairs + " sender=hpc@example.org").split(" ", -1))
                .map(pair -> pair.split("=", -1))
                .collect(toMap(pair -> pair[0], pair -> pair[1]));
        return StackOptions.from(key -> Optional.ofNullable(context.get(key)));
    }
}
