package hpcbudget.core.cluster;

import static java.util.Comparator.comparing;

import java.util.List;
import java.util.Optional;

/** The accounts and associations that were made from here. The head node knows them by their having had no value before. */
public record MadeAssociations(ClusterSnapshot cluster) {
    public boolean includes(SlurmTarget target) {
        return SlurmValue.UNSET.equals(cluster.headNode().originals().get(target));
    }

    /** Those that Slurm still has. */
    public List<SlurmTarget> all() {
        return cluster.headNode().originals().keySet().stream()
                .filter(target -> target.field().isProvisioned() && includes(target) && exists(target))
                .sorted(comparing(SlurmTarget::key))
                .toList();
    }

    public boolean exists(SlurmTarget target) {
        return !cluster.valueOf(target).equals(Optional.of(SlurmValue.UNSET));
    }

    /** Whether removing it would take with it a job, or something that the site made. */
    boolean mustStay(SlurmTarget target) {
        Association own = target.association().orElseThrow();
        return cluster.account(own.account())
                .filter(account -> own.isUser()
                        ? account.spelling(own.user())
                                .filter(user -> isNeeded(account, user))
                                .isPresent()
                        : isNeeded(account))
                .isPresent();
    }

    /** A job under any account keeps all of its user's associations, since Slurm removes their default one only with the rest. */
    private boolean isNeeded(SlurmAccount account, String user) {
        return account.member(user).isEmpty()
                || cluster.queue().stream().anyMatch(job -> job.user().equalsIgnoreCase(user));
    }

    private boolean isNeeded(SlurmAccount account) {
        return !includes(new SlurmTarget(SlurmField.ACCOUNT, account.name()))
                || account.members().stream()
                        .anyMatch(member -> !madeFor(account, member.user()) || isNeeded(account, member.user()))
                || cluster.accounts().values().stream()
                        .anyMatch(child -> child.parent().equals(account.name()) && isNeeded(child));
    }

    private boolean madeFor(SlurmAccount account, String user) {
        SlurmTarget target = SlurmTarget.ofAssociation(account.name(), user);
        return includes(target)
                || cluster.headNode().originals().keySet().stream()
                        .anyMatch(other -> other.field() == SlurmField.ASSOCIATION
                                && other.object().equalsIgnoreCase(target.object())
                                && includes(other));
    }
}
