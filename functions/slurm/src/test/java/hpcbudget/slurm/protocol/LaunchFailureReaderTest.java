package hpcbudget.slurm.protocol;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Events and log lines in the forms that ParallelCluster's node package writes. */
class LaunchFailureReaderTest {
    private static final String EVENT_TIME = "2025-03-10T12:00:30.000+00:00";

    @ParameterizedTest
    @CsvSource({
        "VcpuLimitExceeded,true",
        "MaxSpotInstanceCountExceeded,true",
        "InstanceLimitExceeded,true",
        "VolumeLimitExceeded,true",
        "NetworkInterfaceLimitExceeded,true",
        "MaxFleetCountExceeded,true",
        "RequestLimitExceeded,false",
        "InsufficientInstanceCapacity,false",
        "InsufficientVolumeCapacity,false",
        "ReservationCapacityExceeded,false",
        "SpotMaxPriceTooLow,false",
        "UnauthorizedOperation,false"
    })
    void aQuotaIsToldFromOtherErrors(String code, boolean quota) {
        assertThat(read(event(failed(code, "q-dy-c5-1")), "")).hasSize(quota ? 1 : 0);
    }

    @Test
    void everyCodeAndNodeOfALineCountsButALineThatIsCutDoesNot() {
        String line = event(
                failed("SpotMaxPriceTooLow", "q-dy-c5-1"),
                failed("MaxSpotInstanceCountExceeded", "q-dy-c5-2", "q-dy-c5-3"),
                failed("VolumeLimitExceeded", "r-st-c5-1"));

        assertThat(read(line.substring(20) + line, ""))
                .containsExactly(
                        "q-dy-c5-2 MaxSpotInstanceCountExceeded",
                        "q-dy-c5-3 MaxSpotInstanceCountExceeded",
                        "r-st-c5-1 VolumeLimitExceeded");
    }

    @Test
    void theLogGivesTheQuotaThatAnEventCallsAShortageForThatComputeResourceAlone() {
        String log = "zone +0530\n" + request("17:30:01", "11 - ", "lab-big-q-c5")
                + request("17:30:02", "22 - ", "lab-q-c5") + error("17:30:03", "11 - ", "InsufficientInstanceCapacity")
                + error("17:30:03", "11 - ", "VcpuLimitExceeded")
                + error("17:30:04", "22 - ", "InsufficientInstanceCapacity");

        assertThat(read(event(failed("InsufficientInstanceCapacity", "q-dy-c5-1", "big-q-dy-c5-1")), log))
                .containsExactly("big-q-dy-c5-1 VcpuLimitExceeded");
    }

    @Test
    void aLogFromBeforeProcessesWereNamedIsReadInOrder() {
        String log = "zone +0000\n" + request("12:00:01", "", "lab-q-c5")
                + error("12:00:02", "", "MaxSpotInstanceCountExceeded");

        assertThat(read(event(failed("LimitedInstanceCapacity", "q-dy-c5-4")), log))
                .containsExactly("q-dy-c5-4 MaxSpotInstanceCountExceeded");
    }

    @Test
    void aLoggedQuotaErrorCountsOnlyIfANodeThenFailed() {
        String request = "zone +0000\n" + request("11:00:00", "", "lab-q-c5");

        assertThat(read("", request + error("12:00:02", "", "VcpuLimitExceeded")))
                .isEmpty();
        assertThat(read(
                        event(failed("InsufficientInstanceCapacity", "q-dy-c5-1")),
                        request
                                + error("11:00:01", "", "VcpuLimitExceeded")
                                + error("99:00:00", "", "VcpuLimitExceeded")))
                .isEmpty();
    }

    private static List<String> read(String events, String log) {
        String answer = HeadNodeRequests.PROTOCOL + "\nresume-events " + events.length() + "\n" + events
                + "create-fleet " + log.length() + "\n" + log + "end\n";
        return LaunchFailureReader.read(new HeadNodeResponse(answer.getBytes(UTF_8))).stream()
                .map(error -> error.node() + " " + error.quota().code())
                .toList();
    }

    private static String event(String... failures) {
        return "{\"datetime\": \"" + EVENT_TIME
                + "\", \"cluster-name\": \"lab\", \"event-type\": \"node-launch-failure-count\", \"detail\": {\"count\": 1, \"error-details\": {"
                + String.join(", ", failures) + "}}}\n";
    }

    private static String failed(String code, String... nodes) {
        return Stream.of(nodes)
                .map(node -> "{\"name\": \"" + node + "\"}")
                .collect(joining(", ", "\"" + code + "\": {\"count\": " + nodes.length + ", \"nodes\": [", "]}"));
    }

    private static String request(String time, String process, String template) {
        return "2025-03-10 " + time + ",100 - " + process
                + "[slurm_plugin.fleet_manager:create_fleet] - INFO - Launching instances with create_fleet API. Parameters: {'LaunchTemplateConfigs': [{'LaunchTemplateSpecification': {'LaunchTemplateName': '"
                + template + "', 'Version'\n";
    }

    private static String error(String time, String process, String code) {
        return "2025-03-10 " + time + ",200 - " + process
                + "[slurm_plugin.fleet_manager:_launch_instances] - ERROR - JobID 7 - Error in CreateFleet request (7654c2d2): "
                + code + " - No.\n";
    }
}
