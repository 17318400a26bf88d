package hpcbudget.core.report.view;

import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import java.util.Optional;

/** The words for a member who has left. */
public final class LeaverView implements PolicyView {
    @Override
    public Optional<Explanation> explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        return limit.target()
                .user()
                .filter(user -> limit.source().equals(LimitSource.PROVISIONING))
                .map(user -> new Explanation(
                        user + " is no longer a member of " + group.group().name() + " under account "
                                + limit.target().account().orElseThrow(),
                        "when they are listed again",
                        "an administrator, by editing the sheet of members"));
    }
}
