package hpcbudget.formats.config;

import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.rate.NodeType;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;

/** Reads the {@code rates} section. */
final class RatesReader {
    private static final int MB_IN_GB = 1024;

    private RatesReader() {}

    static List<NodeType> read(Section root) {
        Section rates = root.section("rates", "unitsPerNodeHour", "nodeTypes");
        if (root.has("rates") && !rates.has("nodeTypes")) {
            throw rates.error("rates has no nodeTypes; add some, or remove rates to count core-hours");
        }
        List<NodeType> types = new ArrayList<>();
        for (Section entry : rates.sections(
                "nodeTypes",
                "name",
                "partitions",
                "nodes",
                "cpus",
                "memoryGb",
                "gpus",
                "factor",
                "wholeNode",
                "from")) {
            NodeType type = type(entry, rates.required("unitsPerNodeHour", Scalars::positive));
            types.forEach(earlier -> requireDistinct(entry, type, earlier));
            types.add(type);
        }
        return types;
    }

    private static NodeType type(Section entry, BigDecimal unitsPerNodeHour) {
        BigDecimal perHour = entry.optional("factor", Scalars::decimal)
                .orElse(BigDecimal.ONE)
                .multiply(unitsPerNodeHour);
        if (perHour.compareTo(BigDecimal.valueOf(1_000_000)) > 0) {
            throw entry.error("a node-hour would cost over a million units; lower factor or unitsPerNodeHour");
        }
        NodeType type = new NodeType(
                entry.required("name", Scalars::text),
                entry.list("partitions", Scalars::text),
                entry.list(
                        "nodes",
                        Scalars.matching(
                                "[\\w.-]*(\\*[\\w.-]*){0,3}",
                                "a node's name; * stands for any text, up to three times")),
                entry.required("cpus", Scalars.between(1, 100_000)),
                entry.optional("memoryGb", Scalars::positive)
                        .map(gb -> Math.max(
                                1, gb.multiply(BigDecimal.valueOf(MB_IN_GB)).longValue()))
                        .orElse(0L),
                entry.number("gpus", 0, 1000).orElse(0),
                ServiceUnits.of(perHour),
                entry.optional("wholeNode", Scalars::flag).orElse(false),
                entry.optional("from", Scalars::date).orElse(null));
        if (type.partitions().isEmpty() && type.nodes().isEmpty()) {
            throw entry.error("node type " + type.name() + " matches nothing; give it partitions or nodes");
        }
        return type;
    }

    private static void requireDistinct(Section entry, NodeType type, NodeType earlier) {
        if (!Objects.equals(type.from(), earlier.from())) {
            return;
        }
        if (type.name().equals(earlier.name())) {
            throw entry.error(
                    "node type " + type.name() + " is given twice; keep one, or give the later rate a from date");
        }
        if (!Collections.disjoint(type.partitions(), earlier.partitions())
                || !Collections.disjoint(type.nodes(), earlier.nodes())) {
            throw entry.error("node types " + earlier.name() + " and " + type.name()
                    + " match the same nodes; tell them apart with nodes patterns");
        }
    }
}
