package hpcbudget.core.metering.machine;

import hpcbudget.core.metering.rate.NodePool;

/**
 * What is known of one instance, from boot to shutdown. A single report may know little: text that it lacks is empty.
 *
 * @param cluster Slurm's name for the cluster; empty matches any
 * @param node the Slurm node that it served
 * @param pool its queue, compute resource and instance type
 * @param group the value of its group tag, which makes all of its cost that group's
 * @param end unknown while it runs
 */
public record Machine(
        String instance,
        String cluster,
        String node,
        NodePool pool,
        String zone,
        Market market,
        MachineSize size,
        MachinePrice price,
        String group,
        MachineTime start,
        MachineTime end) {
    /** A report that gives only times, as an event does. */
    public static Machine timed(String instance, MachineTime start, MachineTime end) {
        return new Machine(
                instance,
                "",
                "",
                NodePool.UNKNOWN,
                "",
                Market.UNKNOWN,
                MachineSize.UNKNOWN,
                MachinePrice.UNKNOWN,
                "",
                start,
                end);
    }

    /** All that two reports of one instance say. Neither their order nor a repeat changes the result. */
    public Machine merge(Machine other) {
        return new Machine(
                instance,
                either(cluster, other.cluster),
                either(node, other.node),
                new NodePool(
                        either(pool.queue(), other.pool.queue()),
                        either(pool.resource(), other.pool.resource()),
                        either(pool.instanceType(), other.pool.instanceType())),
                either(zone, other.zone),
                market.compareTo(other.market) >= 0 ? market : other.market,
                size.merge(other.size),
                price.merge(other.price),
                either(group, other.group),
                start.merge(other.start),
                end.merge(other.end));
    }

    public Machine withPrice(MachinePrice newPrice) {
        return new Machine(instance, cluster, node, pool, zone, market, size, newPrice, group, start, end);
    }

    public boolean running() {
        return !end.known();
    }

    /** Whether enough is known to put a cost on its time. The jobs on any other machine are unmetered. */
    public boolean meterable() {
        return start.known() && price.known() && size.cpus() > 0 && !(node.isEmpty() && group.isEmpty());
    }

    /** The first second that anything is known of it. */
    public long firstSecond() {
        return start.known() ? start.second() : end.second();
    }

    /** The second at which it ended, or the end of time. */
    long lastSecond() {
        return running() ? Long.MAX_VALUE : Math.max(end.second(), firstSecond());
    }

    /** As {@link #lastSecond}, but EC2 bills a minute at the least. */
    public long billedUntil() {
        return Math.max(lastSecond(), firstSecond() + 60);
    }

    /** An instance that is stopped and started again is a machine for each run. */
    public boolean sameRunAs(Machine other) {
        return instance.equals(other.instance)
                && (firstSecond() == other.firstSecond()
                        || (firstSecond() < other.lastSecond() && other.firstSecond() < lastSecond()));
    }

    /** Any text sorts after the empty one. */
    private static String either(String one, String other) {
        return one.compareTo(other) >= 0 ? one : other;
    }
}
