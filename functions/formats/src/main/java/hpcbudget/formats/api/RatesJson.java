package hpcbudget.formats.api;

import java.math.BigDecimal;
import java.util.List;

/** The JSON of {@code rates suggest}. */
public record RatesJson(
        long unitsPerNodeHour, List<Type> types, List<Weights> weights, List<String> notes, String fix) {
    public record Type(
            String name,
            List<String> partitions,
            List<String> nodes,
            int cpus,
            long memoryGb,
            long gpus,
            BigDecimal factor,
            String basis) {}

    public record Weights(String partition, String value) {}
}
