package hpcbudget.core.cluster;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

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
    public record Member(String user, Set<String> qos, Tres group, Tres minutes, Tres counted) {
        private static final Pattern PLAIN_NAME = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.@-]{0,127}");
    }

    /** Nothing unless the user has exactly one association here, under a name that the head node would pass to Slurm's commands. */
    public Optional<Member> member(String user) {
        List<Member> own =
                members.stream().filter(member -> member.user().equals(user)).toList();
        return own.size() == 1 && Member.PLAIN_NAME.matcher(user).matches()
                ? Optional.of(own.get(0))
                : Optional.empty();
    }

    public long counted(SlurmField minutesLimit) {
        return counted.amount(minutesLimit.resource());
    }

    /** How much of a limit its running jobs may hold. */
    public long room(SlurmField limit) {
        return limit.isMinutes()
                ? minutes.get(limit.resource()).limit() - counted(limit)
                : group.get(limit.resource()).limit();
    }
}
