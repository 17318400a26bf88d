package hpcbudget.formats.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.group.Mode;
import hpcbudget.formats.input.InputFile;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ConfigurationTest {
    @Test
    void theDefaultsObserveAndTouchNothing() {
        Configuration configuration = read("{}");

        assertThat(configuration.settings().mode()).isEqualTo(Mode.OBSERVE);
        assertThat(configuration.adapters().clusters().get(0).transport()).isEqualTo(AdapterConfig.Transport.NONE);
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                Arguments.of("", "it has no settings"),
                Arguments.of("---\n# Cut off after its first comment\n", "it has no settings"),
                Arguments.of(
                        "mode: observe\ncorePrise: {usdPerWeek: 1}",
                        "line 2: \"corePrise\" is not a known key; did you mean corePrice?"),
                Arguments.of("mail:\n  form: a@b.org", "line 2: \"mail.form\" is not a known key; did you mean from?"),
                Arguments.of("mode: observe\nmode: enforce", "line 2: mode: it is given twice"),
                Arguments.of("mode: enforced", "line 1: mode: \"enforced\" is not known; use one of observe, enforce"),
                Arguments.of("corePrice: {usdPerWeek: 0}", "line 1: corePrice.usdPerWeek: it must be more than 0"),
                Arguments.of("corePrice: {usdPerWeek: 1, instanceType: r5.large}", "not both"),
                Arguments.of(
                        "budgets: budgets.csv\ncosts: {file: c.csv}",
                        "line 1: budgets: budgets need the price of a core"),
                Arguments.of("cluster: {transport: local}\nmachines: {ec2: {}, file: m.csv}", "not both"),
                Arguments.of(
                        "cluster: {transport: local}\nmachines: {ec2: {}}",
                        "line 2: machines: the cluster's name is needed"),
                Arguments.of(
                        "usage: {file: jobs.txt}\nmachines: {ec2: {}}", "line 2: machines: only the head node knows"),
                Arguments.of(
                        "cluster: {transport: local}\nmachines: {ec2: {reservations: [{id: block, usdPerHour: 1}]}}",
                        "is not a reservation"),
                Arguments.of(
                        "cluster: {transport: local}\nmachines: {ec2: {reservations: [{id: cr-01234567, usdPerHour: 1}, {id: cr-01234567, usdPerHour: 2}]}}",
                        "cr-01234567 is listed twice"),
                Arguments.of("cluster: {transport: ssm}", "only a deployed stack can use ssm"),
                Arguments.of("mail:\n\tfrom: a@b.org", "line 2: this is not valid YAML"),
                Arguments.of("mode: " + "[".repeat(5000), "nested too deeply"));
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void aMistakeIsRefusedWithItsPlaceAndCause(String yaml, String message) {
        assertThatThrownBy(() -> read(yaml))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith("hpcbudget.yaml")
                .hasMessageContaining(message);
    }

    private static Configuration read(String yaml) {
        return Configuration.read(
                new InputFile("hpcbudget.yaml", yaml.getBytes(UTF_8)),
                name -> new InputFile(name, "geo,1\n".getBytes(UTF_8)),
                Configuration.RunLocation.THIS_MACHINE);
    }

    @Test
    void whatWasPastedFromAWebPageReadsLikeWhatWasTyped() {
        InputFile pasted = new InputFile(
                "hpcbudget.yaml",
                "```yaml\ncorePrice:\n\u00a0\u00a0usdPerWeek:\u00a010\nmode:\u00a0enforce\n```\n".getBytes(UTF_8));

        assertThat(Configuration.read(pasted, name -> pasted, Configuration.RunLocation.THIS_MACHINE)
                        .settings()
                        .mode())
                .isEqualTo(Mode.ENFORCE);
    }
}
