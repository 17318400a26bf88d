package hpcbudget.core.cluster;

import java.util.List;
import java.util.Set;

/** An account's own association, and those of its users. */
public record SlurmAccount(String name, String parent, Tres group, List<Member> members) {
    /** A user's association with the account. */
    public record Member(String user, Set<String> qos) {}
}
