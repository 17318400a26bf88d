package hpcbudget.core.app.doctor;

import java.math.BigDecimal;
import java.util.List;

/**
 * Node types for a cluster, with factors in proportion to price. The cheapest CPU costs one unit an hour.
 *
 * @param notes what the administrator has to decide
 * @param fix the weights as text to paste, with every setting that they need
 */
public record RateDraft(
        long unitsPerNodeHour, List<Type> types, List<Weights> weights, List<String> notes, String fix) {

    /** A node type. It matches by partition where it has its partitions to itself, and otherwise by name. Its memory is 0 while Slurm does not hand memory out. */
    public record Type(
            String name,
            List<String> partitions,
            List<String> nodes,
            int cpus,
            long memoryGb,
            long gpus,
            BigDecimal factor,
            String basis) {}

    /** A partition's {@code TRESBillingWeights}. */
    public record Weights(String partition, String value) {}
}
