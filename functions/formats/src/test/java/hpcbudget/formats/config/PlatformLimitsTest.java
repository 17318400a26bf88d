package hpcbudget.formats.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.input.InputFile;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class PlatformLimitsTest {
    private static final String BILL = "costs: {costExplorer: {tag: Group}}\n";
    private static final String MAIL = "mail:\n  from: a@example.org\n  admin: b@example.org\n  smtp: ";

    static Stream<Arguments> inAStack() {
        return Stream.of(
                Arguments.of(
                        "clusters:\n- name: hpc\n  kind: pcs\n  transport: ssm\n  resize: {maxWorkers: 8}",
                        "line 5: clusters.resize: PCS cannot be resized"),
                Arguments.of(
                        "cluster: {kind: pcs, transport: ssm}\nresize: {maxWorkers: 8}",
                        "line 2: resize: PCS cannot be resized"),
                Arguments.of(
                        "clusters: [{name: hpc, kind: pcs, cpusPerCore: 2}]",
                        "clusters.cpusPerCore: PCS always turns hyperthreading off"),
                Arguments.of(
                        BILL + "clusters: [{name: cpu}, {name: campus, kind: slurm}]",
                        "line 2: clusters.kind: plain Slurm has no tag"),
                Arguments.of(
                        BILL + "clusters: [{name: campus, kind: slurm, usdPerUnit: 0.02}]",
                        "line 1: costs: every cluster has a price of its own"),
                Arguments.of(MAIL + "{host: smtp.example.org}", "line 4: a stack sends its mail through SES"));
    }

    static Stream<Arguments> onThisMachine() {
        return Stream.of(
                Arguments.of(
                        BILL + "clusters: [{name: hpc, kind: pcs}]",
                        "line 2: clusters.kind: PCS tags its cost and machines with ids"),
                Arguments.of(MAIL + "{host: 'smtp.example.org:25'}", "give the port apart"),
                Arguments.of(MAIL + "{host: smtp.example.org, user: hpc}", "mail.smtp.passwordFile is missing"),
                Arguments.of(
                        MAIL + "{host: smtp.example.org, security: none, user: hpc, passwordFile: p}",
                        "the password would be sent unencrypted"));
    }

    @ParameterizedTest
    @MethodSource("inAStack")
    void aStackRefusesItByName(String yaml, String message) {
        assertThatThrownBy(() -> read(yaml, Configuration.RunLocation.STACK))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    @ParameterizedTest
    @MethodSource("onThisMachine")
    void aLocalRunRefusesItByName(String yaml, String message) {
        assertThatThrownBy(() -> read(yaml, Configuration.RunLocation.THIS_MACHINE))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(message);
    }

    private static Configuration read(String yaml, Configuration.RunLocation home) {
        InputFile file = new InputFile("hpcbudget.yaml", yaml.getBytes(UTF_8));
        return Configuration.read(file, name -> file, home);
    }
}
