package hpcbudget.core.metering.bill;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.rate.NodePool;
import hpcbudget.core.metering.rate.UsageAmounts;
import hpcbudget.core.metering.rate.UsageLine;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/** Shares each line of the bill that names no group among the accounts that ran on those machines that day. */
public final class BillSplit {
    private final GroupDirectory directory;
    private final CostRules.Idle idle;
    private final Map<LocalDate, List<UsageLine>> usageByDay;
    private final Spend spend;

    private BillSplit(List<UsageLine> usage, GroupDirectory directory, CostRules.Idle idle, DateRange span) {
        this.directory = directory;
        this.idle = idle;
        this.usageByDay =
                usage.stream().filter(line -> line.use().cpuSeconds() > 0).collect(groupingBy(UsageLine::day));
        this.spend = new Spend(span);
    }

    public static Spend of(
            List<CostLine> bill, List<UsageLine> usage, GroupDirectory directory, CostRules.Idle idle, DateRange span) {
        BillSplit split = new BillSplit(usage, directory, idle, span);
        bill.forEach(split::add);
        return split.spend;
    }

    private void add(CostLine line) {
        if (!line.group().isBlank() || line.overhead()) {
            spend.add(line, directory);
            return;
        }
        List<UsageLine> thatDay = usageByDay.getOrDefault(line.day(), List.of());
        List<UsageLine> users = usersOf(line.pool(), thatDay);
        if (users.isEmpty()) {
            spend.leave(
                    new UnallocatedCost(thatDay.isEmpty() ? UnallocatedCost.Kind.NO_JOBS : UnallocatedCost.Kind.IDLE),
                    line.day(),
                    line.amount());
            return;
        }
        Money idleCost = idleCost(line, UsageLine.total(users));
        spend.leave(new UnallocatedCost(UnallocatedCost.Kind.IDLE), line.day(), idleCost);
        ProRata.of(line.amount().minus(idleCost), weights(users))
                .forEach((account, share) -> directory
                        .withAccount(account)
                        .ifPresentOrElse(
                                group -> spend.charge(group.name(), line.day(), share),
                                () -> spend.leave(
                                        new UnallocatedCost(UnallocatedCost.Kind.UNKNOWN_GROUP, account),
                                        line.day(),
                                        share)));
    }

    /** By queue and compute resource, else by instance type, else everybody. Use that is known to be elsewhere never counts. */
    private static List<UsageLine> usersOf(NodePool billed, List<UsageLine> usage) {
        List<UsageLine> inQueue = narrowed(usage, billed, NodePool::queue);
        return billed.resource().isEmpty()
                ? narrowed(inQueue, billed, NodePool::instanceType)
                : narrowed(inQueue, billed, NodePool::resource);
    }

    private static List<UsageLine> narrowed(List<UsageLine> usage, NodePool billed, Function<NodePool, String> part) {
        String wanted = part.apply(billed);
        List<UsageLine> matching = usage.stream()
                .filter(line -> wanted.isEmpty() || part.apply(line.pool()).equals(wanted))
                .toList();
        return matching.isEmpty()
                ? usage.stream()
                        .filter(line -> part.apply(line.pool()).isEmpty())
                        .toList()
                : matching;
    }

    private Money idleCost(CostLine line, UsageAmounts used) {
        long unused = line.machineSeconds() - used.nodeSeconds();
        if (idle == CostRules.Idle.SPREAD || used.nodeSeconds() == 0 || unused <= 0) {
            return Money.ZERO;
        }
        return Money.of(
                line.amount().scaled(unused, line.machineSeconds()).dollars().setScale(2, RoundingMode.DOWN));
    }

    /** Service units. Use that has no rate counts at the average of the rest, so that no job runs free; with no units at all, CPU time decides. */
    private static SortedMap<String, Long> weights(List<UsageLine> users) {
        UsageAmounts all = UsageLine.total(users);
        ToLongFunction<UsageAmounts> weight = all.units().micros() == 0
                ? UsageAmounts::cpuSeconds
                : use -> use.units()
                        .plus(all.units().scaled(use.unpricedCpuSeconds(), all.cpuSeconds() - all.unpricedCpuSeconds()))
                        .micros();
        return users.stream()
                .collect(toMap(UsageLine::account, line -> weight.applyAsLong(line.use()), Long::sum, TreeMap::new));
    }
}
