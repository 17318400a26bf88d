package hpcbudget.core.policy.gpulimit;

import static java.util.Objects.requireNonNull;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fix;
import hpcbudget.core.cluster.Remedy;
import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.check.Gap;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.RowVersions;
import hpcbudget.core.group.BudgetRow;
import hpcbudget.core.policy.Policy;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.PolicyResult;
import java.time.LocalDate;
import java.util.List;

/** Puts each group's {@code maxGpus} on its account, whatever policy keeps its money. */
public final class GpuLimitPolicy implements Policy {

    private final List<BudgetRow> capped;

    public GpuLimitPolicy(List<BudgetRow> sheet, LocalDate today) {
        this.capped = RowVersions.fixed(sheet).inForce(today).values().stream()
                .filter(row -> row.maxGpus() != null)
                .toList();
    }

    @Override
    public LimitSource source() {
        return LimitSource.GPU_LIMIT;
    }

    /** Slurm refuses a limit on what it does not count. */
    @Override
    public PolicyResult decide(PolicyInputs inputs) {
        PolicyResult result = PolicyResult.empty();
        if (inputs.cluster().map(cluster -> cluster.config().accountsGpus()).orElse(true)) {
            for (BudgetRow row : capped) {
                inputs.directory()
                        .named(row.group().name())
                        .ifPresent(group -> result.proposals()
                                .add(Proposal.of(
                                        group,
                                        SlurmField.ACCOUNT_GPUS,
                                        SlurmValue.of(requireNonNull(row.maxGpus())),
                                        source())));
            }
        }
        return result;
    }

    @Override
    public PolicyResult rehearse(PolicyInputs inputs) {
        return decide(inputs);
    }

    @Override
    public List<Gap> gaps(PolicyInputs inputs, ClusterSnapshot cluster) {
        if (cluster.config().accountsGpus() || cluster.nodes().stream().allMatch(node -> node.gpus() == 0)) {
            return List.of();
        }
        Problem cause = Problem.warning(
                        "gpu-limit/uncounted",
                        "maxGpus cannot be enforced",
                        "Slurm can limit GPUs only if AccountingStorageTRES has gres/gpu.")
                .withFix(cluster.config().describe(cluster.config().accountingGpus(Fix.of(Remedy.ACCOUNT_GPUS))));
        return capped.stream()
                .flatMap(row -> inputs.directory().named(row.group().name()).stream())
                .map(group -> Gap.bypass(
                        group,
                        cause.failing(group.enforced()),
                        "Until then, a group can hold every GPU that it can reach."))
                .toList();
    }
}
