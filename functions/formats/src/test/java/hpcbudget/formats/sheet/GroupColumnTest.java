package hpcbudget.formats.sheet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.group.Member;
import hpcbudget.core.group.Membership;
import hpcbudget.core.metering.machine.Machine;
import hpcbudget.formats.input.InputFile;
import java.util.Optional;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GroupColumnTest {
    @ParameterizedTest
    @CsvSource({"group,NA,''", "group,NULL,''", "group,-,''", "Project,bio,bio"})
    void aMachinesGroup(String heading, String cell, String group) {
        MachineFile machines = new MachineFile(
                file("instance,node,cpus,usdPerHour,start,end," + heading + "\ni-1,n1,48,4.80,2025-03-04,," + cell));

        assertThat(machines.read()).extracting(Machine::group).containsExactly(group);
        assertThat(machines.warnings()).isEmpty();
    }

    @Test
    void aMembersGroup() {
        GroupName geo = new GroupName("geo");

        assertThat(MemberSheet.read(file("User,Project\nana,geo"), Set.of(geo)).members())
                .containsExactly(new Member(new Membership(geo, "ana"), Optional.empty()));
    }

    private static InputFile file(String text) {
        return new InputFile("table.csv", text.getBytes(UTF_8));
    }
}
