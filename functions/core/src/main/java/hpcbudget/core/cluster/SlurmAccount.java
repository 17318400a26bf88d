package hpcbudget.core.cluster;

import hpcbudget.core.common.AccountName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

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

        /** Whether the head node's script would take the name. */
        public boolean hasPlainName() {
            return PLAIN_NAME.matcher(user).matches();
        }
    }

    /** Nothing unless the user has exactly one association here, under a name that the head node would pass to Slurm's commands. */
    public Optional<Member> member(String user) {
        List<Member> own =
                members.stream().filter(member -> member.user().equals(user)).toList();
        return own.size() == 1 && own.get(0).hasPlainName() ? Optional.of(own.get(0)) : Optional.empty();
    }

    /** The user's name as Slurm has it, which by default is in lower case. Nothing if they have no association here. */
    public Optional<String> spelling(String user) {
        return members.stream().map(Member::user).filter(user::equalsIgnoreCase).findFirst();
    }

    /** An account as Slurm would make it under this one. */
    public SlurmAccount newChild(AccountName child) {
        return new SlurmAccount(
                child.name(), name, Tres.NONE, Tres.NONE, Tres.NONE, qos, defaultQos, SlurmValue.UNSET, List.of());
    }

    /** With a new association for each of those users who has none. */
    public SlurmAccount withUsers(List<String> users) {
        Stream<Member> added = users.stream()
                .filter(user -> spelling(user).isEmpty())
                .map(user -> new Member(user, qos, Tres.NONE, Tres.NONE, Tres.NONE));
        return new SlurmAccount(
                name,
                parent,
                group,
                minutes,
                counted,
                qos,
                defaultQos,
                ownQos,
                Stream.concat(members.stream(), added).toList());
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
