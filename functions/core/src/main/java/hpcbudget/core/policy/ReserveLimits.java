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
import hpcbudget.core.metering.reserve.NodeCap;
import hpcbudget.core.metering.reserve.Reserve;
import hpcbudget.core.metering.reserve.ReserveInputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts a reserve on an account in Slurm. It never loosens a limit that the site had set itself. */
public final class ReserveLimits {
    /** A limit is rewritten once it is too low by one part in this many of what it leaves. */
    private static final int PARTS = 200;

    private ReserveLimits() {}

    /**
     * Slurm's own counter, less what will decay before the next cycle, plus the minutes that the money buys; and the cap on nodes. Where a limit on minutes would
     * kill jobs or count nothing, only the cap is set. It falls to zero once running jobs could take all of the money.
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
            long limit = reserve.minutes() == 0
                    ? 0
                    : Math.addExact(counted - cluster.times().decay(counted, ReserveInputs.CYCLE), reserve.minutes());
            proposals.add(
                    atMost(group, SlurmTarget.of(field, account), limit, Math.max(0, reserve.minutesLeft()) / PARTS));
        }
        reserve.nodes().ifPresent(nodes -> proposals.add(nodes(group, account, nodes, cluster)));
        return proposals;
    }

    public static List<Proposal> propose(Group group, AccountName account, NodeCap cap, ClusterSnapshot cluster) {
        return List.of(
                nodes(group, account, cap.nodes(), cluster), wall(group, account, cap.maxWallMinutes(), cluster));
    }

    /** Holds jobs with a longer time limit. Nothing where that would also end a job that gave none. */
    public static Optional<Proposal> maxWall(Group group, AccountName account, long minutes, ClusterSnapshot cluster) {
        return Optional.of(wall(group, account, minutes, cluster))
                .filter(unused -> cluster.canTakeMaxWall(account.name()));
    }

    private static Proposal nodes(Group group, AccountName account, long nodes, ClusterSnapshot cluster) {
        SlurmTarget target = SlurmTarget.of(SlurmField.ACCOUNT_NODES, account);
        long sites = cluster.siteValue(target).limit();
        return atMost(group, target, Math.min(nodes, sites), nodes < sites ? nodes / PARTS : 0);
    }

    /** An account's own {@code MaxWall} takes the place of one that it inherits. */
    private static Proposal wall(Group group, AccountName account, long minutes, ClusterSnapshot cluster) {
        long sites = cluster.lineage(account.name()).stream()
                .mapToLong(name -> cluster.siteValue(new SlurmTarget(SlurmField.ACCOUNT_MAX_WALL, name))
                        .limit())
                .filter(limit -> limit < Long.MAX_VALUE)
                .findFirst()
                .orElse(Long.MAX_VALUE);
        return atMost(group, SlurmTarget.of(SlurmField.ACCOUNT_MAX_WALL, account), Math.min(minutes, sites), 0);
    }

    /** A proposal is met by a value on either side of it, so it is set that far below the limit. */
    private static Proposal atMost(Group group, SlurmTarget target, long limit, long slack) {
        return new Proposal(
                target, SlurmValue.of(limit - slack), slack, LimitSource.RESERVE, group.name(), group.mode());
    }
}
