package hpcbudget.formats.config;

import static java.util.Collections.disjoint;

import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.rate.ChargingRules;
import hpcbudget.core.metering.rate.NodeType;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalInt;

record RatesSection(
        Mapping yaml,

        @Key(value = "For a whole node with a factor of 1.", form = Key.Form.POSITIVE, required = true)
        Optional<BigDecimal> unitsPerNodeHour,

        @Key(value = "The kinds of node.", required = true) List<Row> nodeTypes,

        @Key(value = "A job that ran is charged for at least this long.", orElse = "0", max = 1440)
        int minimumMinutes,

        @Key(value = "A job that ran is charged at least this much, whatever its factors.", orElse = "0")
        BigDecimal minimumUnits,

        @Key("Each that matches a job multiplies its charge.")
        List<FactorRow> factors) {
    private static final BigDecimal LARGEST_FACTOR = BigDecimal.valueOf(1000);
    private static final BigDecimal MILLION = BigDecimal.valueOf(1_000_000);

    List<NodeType> toNodeTypes() {
        if (!yaml.has("nodeTypes")) {
            throw yaml.error("rates has no nodeTypes; add some, or remove rates to count core-hours");
        }
        List<NodeType> types = new ArrayList<>();
        for (Row row : nodeTypes) {
            NodeType type =
                    row.toNodeType(unitsPerNodeHour.orElseThrow(() -> yaml.missing("unitsPerNodeHour")), rulesOf(row));
            types.forEach(row::requireDistinctFrom);
            types.add(type);
        }
        return types;
    }

    private ChargingRules rulesOf(Row row) {
        if (minimumUnits.compareTo(MILLION) > 0) {
            throw yaml.error("a job would cost at least a million units; lower minimumUnits");
        }
        ChargingRules rules = new ChargingRules(
                row.combine(),
                row.slices().orElse(0),
                minimumMinutes,
                ServiceUnits.of(minimumUnits),
                factors.stream().map(FactorRow::toFactor).toList());
        if (rules.largestFactor().compareTo(LARGEST_FACTOR) > 0) {
            throw yaml.error("the factors would multiply a charge by over a thousand; lower them");
        }
        return rules;
    }

    record FactorRow(
            Mapping yaml,

            @Key(
                    value = "The QOS of the jobs that it is for.",
                    pattern = "[^\\s,|]+",
                    mismatch = "is not the name of one QOS; give each a factor of its own")
            Optional<String> qos,

            @Key(value = "The fewest nodes of the jobs that it is for.", min = 1)
            OptionalInt minNodes,

            @Key("What their charge is multiplied by.") BigDecimal factor) {
        ChargingRules.Factor toFactor() {
            if (qos.isEmpty() && minNodes.isEmpty()) {
                throw yaml.error("this factor would match every job; give it qos or minNodes");
            }
            return new ChargingRules.Factor(
                    qos.orElse("").toLowerCase(Locale.ROOT),
                    minNodes.orElse(1),
                    new BigDecimal(factor.stripTrailingZeros().toPlainString()));
        }
    }

    record Row(
            Mapping yaml,
            @Key("Rows with one name replace each other.") String name,
            @Key("The partitions that it covers.") List<String> partitions,

            @Key(
                    value = "Patterns for the nodes that it covers, in which * is any text.",
                    pattern = "[\\w.-]*(\\*[\\w.-]*){0,3}",
                    mismatch = "is not a node's name; * stands for any text, up to three times")
            List<String> nodes,

            @Key(value = "A node's CPUs.", min = 1, max = 100_000)
            int cpus,

            @Key(value = "Its memory, if that is charged for.", form = Key.Form.POSITIVE)
            Optional<BigDecimal> memoryGb,

            @Key(value = "Its GPUs, if they are charged for.", max = 1000)
            OptionalInt gpus,

            @Key(value = "Its price, relative to the others.", orElse = "1")
            BigDecimal factor,

            @Key("Charge any use of a node as all of it.") boolean wholeNode,

            @Key(value = "A share rounds up to so many equal parts of a node.", min = 1, max = 1000)
            OptionalInt slices,

            @Key(value = "How the shares of CPUs, memory and GPUs make one share.", orElse = "max")
            ChargingRules.Combine combine,

            @Key("A machine's price for an hour, where it is not to be looked up.")
            Optional<Money> usdPerHour,

            @Key("When this rate starts.") Optional<LocalDate> from) {
        private static final BigDecimal MB_IN_GB = BigDecimal.valueOf(1024);

        NodeType toNodeType(BigDecimal unitsPerNodeHour, ChargingRules rules) {
            BigDecimal perHour = factor.multiply(unitsPerNodeHour);
            if (perHour.compareTo(MILLION) > 0) {
                throw yaml.error("a node-hour would cost over a million units; lower factor or unitsPerNodeHour");
            }
            if (partitions.isEmpty() && nodes.isEmpty()) {
                throw yaml.error("node type " + name + " matches nothing; give it partitions or nodes");
            }
            long memoryMb = memoryGb.map(gb -> Math.max(1, gb.multiply(MB_IN_GB).longValue()))
                    .orElse(0L);
            return new NodeType(
                    name,
                    partitions,
                    nodes,
                    cpus,
                    memoryMb,
                    gpus.orElse(0),
                    ServiceUnits.of(perHour),
                    wholeNode,
                    rules,
                    from.orElse(null),
                    usdPerHour.orElse(null));
        }

        void requireDistinctFrom(NodeType earlier) {
            if (!Objects.equals(from.orElse(null), earlier.from())) {
                return;
            }
            if (name.equals(earlier.name())) {
                throw yaml.error("node type " + name + " is given twice; keep one, or give the later rate a from date");
            }
            if (!disjoint(partitions, earlier.partitions()) || !disjoint(nodes, earlier.nodes())) {
                throw yaml.error("node types " + earlier.name() + " and " + name
                        + " match the same nodes; tell them apart with nodes patterns");
            }
        }
    }
}
