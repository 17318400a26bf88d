package hpcbudget.core.policy;

import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import java.util.List;

/**
 * Where a group's reserve stands.
 *
 * @param reserved the most that its running jobs can still cost
 * @param free all of its money, less what is spent and reserved
 * @param machineHour the price of the dearest machine that it can reach; zero if it pays only its jobs' shares
 */
public record ReserveStatus(GroupName group, Money reserved, Money free, Money machineHour, Admission admits)
        implements PolicyStatus {

    @Override
    public List<String> arithmetic() {
        String held = "Running jobs can still cost " + reserved + ", which is reserved and leaves " + free
                + " of the whole budget free.";
        Long nodes = admits.nodes();
        if (nodes == null) {
            return List.of(held);
        }
        String machines = Text.count(nodes, "node") + " at " + machineHour + " an hour";
        return List.of(
                held,
                admits.nodeMinutes() == null && admits.billingMinutes() == null
                        ? "Its jobs share machines, and the money keeps " + machines
                                + " up until the period's last job has ended."
                        : "Booting and idling are set aside until the next cycle for " + machines + ".");
    }

    @Override
    public String summary() {
        return reserved + " reserved";
    }
}
