package hpcbudget.core.report.view;

import hpcbudget.core.cluster.SlurmField;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.report.status.Explanation;
import hpcbudget.core.report.status.GroupStatus;
import java.util.List;
import java.util.Optional;

/** The words for {@code maxGpus}. */
public final class GpuLimitView implements PolicyView {
    @Override
    public Optional<Explanation> explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        return limit.source().equals(LimitSource.GPU_LIMIT)
                ? Optional.of(Explanation.ofSetting("maxGpus", group, limit, tooLarge))
                : Optional.empty();
    }

    @Override
    public List<LabelledValue> figures(GroupStatus group, int cpusPerCore) {
        return group
                .limit(SlurmField.ACCOUNT_GPUS)
                .map(limit -> new LabelledValue("GPU limit", limit.proposal().value() + " at once"))
                .stream()
                .toList();
    }
}
