package hpcbudget.core.policy;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.reserve.Reserve;
import java.util.ArrayList;
import java.util.List;

/** Puts a {@link Reserve} on an account in Slurm: its own counter plus the minutes that the money buys, and the cap on nodes. */
public final class ReserveLimits {
    /** A limit on minutes is rewritten once it is too low by one part in this many of what new jobs may ask for. */
    private static final int PARTS = 200;

    private ReserveLimits() {}

    /**
     * Where a limit on minutes would kill jobs or count nothing, only the cap is set. It falls to zero once running jobs could take all of the money, and never rises above a cap that the site had set itself.
     *
     * @param account the group's own, or one under it
     */
    public static List<Proposal> propose(Group group, AccountName account, Reserve reserve, ClusterSnapshot cluster) {
        List<Proposal> proposals = new ArrayList<>();
        if (cluster.config().safe() && cluster.config().has(SlurmConfig.Feature.MULTIFACTOR)) {
            SlurmField field = reserve.tariff().counter().field();
            long counted = cluster.account(account.name())
                    .map(found -> found.counted(field))
                    .orElse(0L);
            long limit = reserve.minutes() == 0 ? 0 : Math.addExact(counted, reserve.minutes());
            proposals.add(
                    atMost(group, SlurmTarget.of(field, account), limit, Math.max(0, reserve.minutesLeft()) / PARTS));
        }
        SlurmTarget cap = SlurmTarget.of(SlurmField.ACCOUNT_NODES, account);
        reserve.nodes()
                .ifPresent(nodes -> proposals.add(
                        nodes < cluster.siteValue(cap).limit()
                                ? atMost(group, cap, nodes, nodes / PARTS)
                                : atMost(group, cap, cluster.siteValue(cap).limit(), 0)));
        return proposals;
    }

    /** A proposal is met by a value on either side of it, so it is set that far below the limit. */
    private static Proposal atMost(Group group, SlurmTarget target, long limit, long slack) {
        return new Proposal(
                target, SlurmValue.of(limit - slack), slack, LimitSource.RESERVE, group.name(), group.mode());
    }
}
