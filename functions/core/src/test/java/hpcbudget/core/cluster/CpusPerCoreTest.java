package hpcbudget.core.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class CpusPerCoreTest {
    private static Optional<Long> ec2(String type) {
        return Optional.ofNullable(
                Map.of("c5.2xlarge", 4L, "hpc7g.4xlarge", 16L).get(type));
    }

    @Test
    void parallelClusterDeclaresThreadsAsCoresSoEc2IsAsked() {
        assertThat(CpusPerCore.of(List.of(node("a", 8, 8, "dynamic", "c5.2xlarge")), CpusPerCoreTest::ec2))
                .isEqualTo(2);
        assertThat(CpusPerCore.of(
                        List.of(node("a", 4, 4, "dynamic", "c5.2xlarge"), node("b", 16, 16, "static", "hpc7g.4xlarge")),
                        CpusPerCoreTest::ec2))
                .isEqualTo(1);
    }

    @Test
    void elsewhereSlurmsOwnFiguresAreBelieved() {
        assertThat(CpusPerCore.of(List.of(node("a", 16, 8)), CpusPerCoreTest::ec2))
                .isEqualTo(2);
    }

    @Test
    void nodesThatDisagreeOrNameNoTypeAreNotGuessedAt() {
        assertThatThrownBy(() -> CpusPerCore.of(List.of(node("a", 16, 8), node("b", 8, 8)), CpusPerCoreTest::ec2))
                .hasMessage("The nodes disagree: b has 1, a has 2.");
        assertThatThrownBy(() -> CpusPerCore.of(List.of(node("a", 8, 8, "dynamic", "mixed")), CpusPerCoreTest::ec2))
                .hasMessageContaining("node a are not known");
    }

    private static Node node(String name, int cpus, int cores, String... features) {
        return new Node(name, cpus, cores, 0, 0, List.of(features), List.of());
    }
}
