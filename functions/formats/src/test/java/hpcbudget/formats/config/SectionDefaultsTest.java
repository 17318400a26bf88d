package hpcbudget.formats.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.group.Mode;
import hpcbudget.core.metering.bill.CostRules;
import hpcbudget.core.policy.allocation.AllocationRules;
import hpcbudget.core.policy.corelimit.CoreLimitRules;
import hpcbudget.core.policy.paced.PacedRules;
import hpcbudget.core.policy.resize.ResizeRules;
import hpcbudget.formats.input.InputFile;
import org.junit.jupiter.api.Test;

/** Commands that run with no configuration take their rules from the core's constants, so the two must agree. */
class SectionDefaultsTest {
    @Test
    void aKeyThatIsLeftOutHasTheCoresDefault() {
        String yaml = """
                paced: {start: 2025-01-01, end: 2025-12-31}
                resize: {partitions: batch, maxWorkers: 8}
                """;
        RootSection root = RootSection.read(new InputFile("hpcbudget.yaml", yaml.getBytes(UTF_8)));

        assertThat(root.coreLimit().toRules()).isEqualTo(CoreLimitRules.DEFAULT);
        assertThat(root.costs().toRules()).isEqualTo(CostRules.DEFAULT);
        assertThat(root.allocationRules().toRules()).isEqualTo(AllocationRules.DEFAULT);
        assertThat(root.paced().orElseThrow().leadDays()).isEqualTo(PacedRules.DEFAULT_LEAD_DAYS);
        assertThat(root.resize().orElseThrow().toRules(Mode.OBSERVE).idle()).isEqualTo(ResizeRules.DEFAULT_IDLE);
    }
}
