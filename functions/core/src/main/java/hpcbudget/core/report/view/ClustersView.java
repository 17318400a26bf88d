package hpcbudget.core.report.view;

import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.report.status.ClusterParts;
import hpcbudget.core.report.status.GroupStatus;
import java.util.List;

/** The words for a group's shares. */
public final class ClustersView implements PolicyView {
    @Override
    public List<LabelledValue> figures(GroupStatus group, int cpusPerCore) {
        return group.under(ClusterParts.class).map(ClusterParts::figures).orElse(List.of());
    }
}
