package hpcbudget.core.report.status;

import hpcbudget.core.cluster.reconcile.Proposal;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** The views of all policies together. */
public record StatusWording(List<? extends StatusView> views) {
    public Explanation explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        return each(view -> view.explain(group, limit, tooLarge).stream())
                .findFirst()
                .orElseGet(() -> Explanation.plain(group, limit, tooLarge));
    }

    <T> Stream<T> each(Function<StatusView, Stream<T>> part) {
        return views.stream().flatMap(part);
    }
}
