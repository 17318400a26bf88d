package hpcbudget.core.cluster;

import java.util.List;
import java.util.Set;

/**
 * An account's own association, and those of its users.
 *
 * @param minutes its {@code GrpTRESMins}
 * @param counted the minutes that Slurm has counted against that, after decay
 * @param qos what it may use, inherited or not
 * @param ownQos its {@link SlurmField#ACCOUNT_QOS}, which is unset while it inherits
 */
public record SlurmAccount(
        String name,
        String parent,
        Tres group,
        Tres minutes,
        Tres counted,
        Set<String> qos,
        String defaultQos,
        SlurmValue ownQos,
        List<Member> members) {
    /** A user's association with the account. */
    public record Member(String user, Set<String> qos, Tres group, Tres minutes) {}

    public long counted(SlurmField minutesLimit) {
        return counted.has(minutesLimit.resource())
                ? counted.get(minutesLimit.resource()).limit()
                : 0;
    }

    /** How much of a limit its running jobs may hold. */
    public long room(SlurmField limit) {
        return limit.isMinutes()
                ? minutes.get(limit.resource()).limit() - counted(limit)
                : group.get(limit.resource()).limit();
    }
}
