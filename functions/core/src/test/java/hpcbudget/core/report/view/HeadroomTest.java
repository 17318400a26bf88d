package hpcbudget.core.report.view;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.cluster.check.Protection;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Mode;
import hpcbudget.core.policy.Admission;
import hpcbudget.core.policy.ReserveStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HeadroomTest {
    @ParameterizedTest(name = "{0} minutes")
    @CsvSource({"600,10", "-600,0"})
    void newJobsMayAskForNoHoursWhileRunningJobsHoldMoreThanIsLeft(long minutes, int hours) {
        Group geo = Group.withoutBudget(new GroupName("geo"), new AccountName("geo"), List.of(), Mode.ENFORCE);
        ReserveStatus reserve = new ReserveStatus(
                geo.name(),
                Money.of("90"),
                Money.of("10"),
                Money.ZERO,
                new Admission(minutes, null, minutes, null, null));
        GroupStatus status = new GroupStatus(geo, true, List.of(reserve), List.of(), Protection.UNKNOWN);

        assertThat(Headroom.of(status, ""))
                .containsExactly(
                        "New jobs may ask for " + hours + " CPU-hours together.",
                        "New jobs may ask for " + hours + " node-hours together.");
    }
}
