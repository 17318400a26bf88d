package hpcbudget.core.report.status;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.cluster.reconcile.LimitStatus;
import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.ProblemKeys;
import hpcbudget.core.group.Group;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Tells a group's problems from the rest of the site's. It goes by their keys, which never change. */
final class ProblemScope {
    /** These keys go on with the group's account or name. */
    private static final Pattern OWN = Pattern.compile(
            "(?:minutes/endless|jobs/set-aside|paced/opening|user|fund|department|slurm/missing-account|group)/([^/]+)(?:/.*)?|slurm/drift/.* of (?:account|user) ([^/]+)(?:/.*)?");

    /** These name no group, and stop a cycle from working a group out. */
    private static final Set<String> MISSING_SOURCE = Set.of(
            ProblemKeys.NO_CLUSTER, ProblemKeys.NO_JOBS, ProblemKeys.NO_BILL, "jobs/behind", "bill/contradicted");

    /** These name no group, and keep every limit from binding. */
    private static final Set<String> NOT_BINDING =
            Set.of(ProblemKeys.NO_CLUSTER, "released", "cluster/none", "slurm/paused", "slurm/limits-ignored");

    private ProblemScope() {}

    static boolean concerns(Problem problem, GroupStatus status) {
        String key = ClusterKey.stripped(problem.key());
        Group group = status.group();
        Matcher own = OWN.matcher(key);
        if (own.matches()) {
            String subject = requireNonNullElse(own.group(1), own.group(2));
            return subject.equals(group.account().name())
                    || subject.equals(group.name().folded());
        }
        if (key.startsWith(ProblemKeys.OVERDUE)) {
            return problem.title()
                    .equals(ProblemKeys.overdueTitle(group.account().name()));
        }
        if (key.startsWith("price/")) {
            return group.instanceType() == null
                    ? !status.current()
                    : List.of(key.split(" ")).contains(group.instanceType());
        }
        return (!status.current() && MISSING_SOURCE.contains(key))
                || (status.state() != LimitStatus.State.ENFORCED && NOT_BINDING.contains(key));
    }
}
