package hpcbudget.core.report.status;

import hpcbudget.core.cluster.Association;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.metering.bill.Spend;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** How one policy words its limits for cluster users. Each method gives nothing for a group or a limit that is not the policy's. */
public interface StatusView {
    /** Why a limit holds jobs back. For a job that is too large to start even alone, no job's ending will help. */
    default Optional<Explanation> explain(GroupStatus group, Proposal limit, boolean tooLarge) {
        return Optional.empty();
    }

    /** What it has to say of the group in its summary. */
    default Optional<Outlook> outlook(GroupStatus group, Spend spend, LocalDate today) {
        return Optional.empty();
    }

    /** Why a QOS's cap on an account's CPUs holds a job back. The others are the account's that the job would fit. */
    default Optional<Explanation> explainLevel(String qos, long cap, boolean tooWide, List<String> others) {
        return Optional.empty();
    }

    /** Its lines of {@code mybalance}. */
    default List<LabelledValue> figures(GroupStatus group, int cpusPerCore) {
        return List.of();
    }

    /** Its lines of {@code mybalance} for the group's other accounts, and for single users. */
    default Map<Association, List<LabelledValue>> figuresBelow(GroupStatus group) {
        return Map.of();
    }

    /** The line of {@code mybalance} about the group's money. */
    default Optional<String> budget(GroupStatus group) {
        return Optional.empty();
    }

    /** The QOS levels among which {@code job_submit.lua} chooses, each as {@code factor:name:cpus}. */
    default List<String> levels(GroupStatus group, int cpusPerCore) {
        return List.of();
    }
}
