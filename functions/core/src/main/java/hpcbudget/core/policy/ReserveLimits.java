package hpcbudget.core.policy;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmTarget;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;
import hpcbudget.core.metering.reserve.NodeCap;
import hpcbudget.core.metering.reserve.Reserve;
import hpcbudget.core.metering.reserve.ReserveInputs;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Puts a reserve on one of a group's associations in Slurm. It never loosens a limit that the site had set itself. */
public record ReserveLimits(Group group, Association on, LimitSource source, ClusterSnapshot cluster) {
    /** A limit is rewritten once it is too low by one part in this many of what it leaves. */
    private static final int PARTS = 200;

    /**
     * Slurm's own counter, less what will decay before the next cycle, plus the minutes that the money buys; and the cap on nodes. Where a limit on
     * minutes would kill jobs or count nothing, only the cap is set. It falls to zero once running jobs could take all of the money.
     */
    public List<Proposal> propose(Reserve reserve) {
        List<Proposal> proposals = new ArrayList<>();
        if (cluster.config().safe() && cluster.config().has(SlurmConfig.Feature.MULTIFACTOR)) {
            SlurmTarget target = on.target(reserve.tariff().counter().field());
            long counted = cluster.counted(target);
            long limit = reserve.minutes() == 0
                    ? 0
                    : Math.addExact(counted - cluster.times().decay(counted, ReserveInputs.CYCLE), reserve.minutes());
            proposals.add(atMost(target, limit, Math.max(0, reserve.minutesLeft()) / PARTS));
        }
        reserve.nodes().ifPresent(nodes -> proposals.add(nodes(nodes)));
        return proposals;
    }

    /** The limits of a reserve, or of the cap that takes its place. */
    public List<Proposal> propose(Reserve reserve, Optional<NodeCap> instead) {
        return instead.map(cap -> List.of(nodes(cap.nodes()), wall(cap.maxWallMinutes(), 0)))
                .orElseGet(() -> propose(reserve));
    }

    /** Holds an account's jobs that have a longer time limit. Nothing where that would also end a job that gave none. */
    public Optional<Proposal> maxWall(long minutes) {
        return cluster.canTakeMaxWall(on.account()) ? Optional.of(wall(minutes, minutes / PARTS)) : Optional.empty();
    }

    private Proposal nodes(long nodes) {
        SlurmTarget target = on.target(SlurmField.ACCOUNT_NODES);
        long sites = cluster.siteValue(target).limit();
        return atMost(target, Math.min(nodes, sites), nodes < sites ? nodes / PARTS : 0);
    }

    /** An account's own {@code MaxWall} takes the place of one that it inherits. */
    private Proposal wall(long minutes, long slack) {
        long sites = cluster.lineage(on.account()).stream()
                .mapToLong(name -> cluster.siteValue(new SlurmTarget(SlurmField.ACCOUNT_MAX_WALL, name))
                        .limit())
                .filter(limit -> limit < Long.MAX_VALUE)
                .findFirst()
                .orElse(Long.MAX_VALUE);
        return atMost(on.target(SlurmField.ACCOUNT_MAX_WALL), Math.min(minutes, sites), minutes < sites ? slack : 0);
    }

    /** A proposal is met by a value on either side of it, so it is set that far below the limit. */
    private Proposal atMost(SlurmTarget target, long limit, long slack) {
        return Proposal.of(group, target, SlurmValue.of(limit - slack), source).withSlack(slack);
    }

    public static Problem noPrice(Group group) {
        return Problem.warning(
                        "reserve/price",
                        "The reserve has no price for a machine",
                        "No rate, list price or running machine says what a node costs, so limits stay as they are. Give each node type its usdPerHour.")
                .withFix(
                        "rates:\n  unitsPerNodeHour: CPUS\n  nodeTypes:\n    - {name: NAME, partitions: [PARTITION], cpus: CPUS, usdPerHour: PRICE}")
                .failing(group.enforced());
    }
}
