package hpcbudget.core.policy.provisioning;

import static java.util.Comparator.comparing;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.Mode;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Gives no CPUs to a user who was on the sheet of members and no longer is. Their association stays, so their jobs run to the end and a mistake on the sheet loses nothing.
 *
 * @param mode the site's, for those whose group has left the budget sheet too
 */
public record LeaverPolicy(WantedAccounts wanted, Mode mode) implements Policy {
    @Override
    public LimitSource source() {
        return LimitSource.PROVISIONING;
    }

    @Override
    public PolicyResult decide(PolicyInputs inputs) {
        PolicyResult result = PolicyResult.empty();
        inputs.cluster().ifPresent(cluster -> leavers(cluster).forEach(leaver -> block(leaver, cluster, result)));
        return result;
    }

    private void block(Association leaver, ClusterSnapshot cluster, PolicyResult result) {
        Optional<Group> group = wanted.holder(leaver.account());
        Proposal block = new Proposal(
                leaver.target(SlurmField.ACCOUNT_CPUS),
                SlurmValue.of(0),
                0,
                source(),
                group.map(Group::name).orElse(null),
                group.map(Group::mode).orElse(mode));
        if (cluster.valueOf(block.target()).isPresent()) {
            result.proposals().add(block);
        } else {
            result.problems()
                    .add(Problem.warning(
                                    "user/" + leaver,
                                    leaver.user() + " has left, and cannot be blocked",
                                    "They have several associations with account " + leaver.account()
                                            + ". Delete them with sacctmgr.")
                            .failing(block.mode() == Mode.ENFORCE));
        }
    }

    /** The head node remembers every association that the sheet has listed. */
    private Stream<Association> leavers(ClusterSnapshot cluster) {
        return cluster.headNode().originals().keySet().stream()
                .filter(target -> target.field() == SlurmField.ASSOCIATION)
                .flatMap(target -> target.association().stream())
                .filter(association -> !wanted.lists(association))
                .flatMap(left -> cluster
                        .account(left.account())
                        .flatMap(account -> account.spelling(left.user()))
                        .map(user -> new Association(left.account(), user))
                        .stream())
                .distinct()
                .sorted(comparing(Association::toString));
    }
}
