package hpcbudget.tests.lab;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.toMap;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;

/** Answers from line items, with Cost Explorer's filters, grouping, pages and throttling. */
public final class CostExplorerStandIn {
    /** How far the account may use Cost Explorer. */
    public enum Access {
        MANAGEMENT_ACCOUNT,
        MEMBER_ACCOUNT,
        SHUT_OUT_BY_THE_PAYER,
        NOT_ENABLED
    }

    /** A line item. Its attributes are dimensions, tags and categories alike. */
    private record Line(String day, BigDecimal amortized, Map<String, String> attributes) {
        /** Unblended usage is made to differ from amortized, as it does under a Savings Plan. */
        Sum sum() {
            return new Sum(
                    amortized,
                    attributes.get("RECORD_TYPE").endsWith("Usage") ? amortized.add(amortized) : amortized,
                    new BigDecimal(attributes.get("QUANTITY")),
                    attributes.get("UNIT"));
        }
    }

    /** Quantities are added whatever their units, and a sum of unlike ones has none. */
    private record Sum(BigDecimal cost, BigDecimal unblended, BigDecimal quantity, String unit) {
        Sum plus(Sum other) {
            return new Sum(
                    cost.add(other.cost),
                    unblended.add(other.unblended),
                    quantity.add(other.quantity),
                    unit.equals(other.unit) ? unit : "N/A");
        }

        Object metric(String name) {
            return name.equals("UsageQuantity")
                    ? Map.of("Amount", quantity.toString(), "Unit", unit)
                    : Map.of("Amount", (name.equals("AmortizedCost") ? cost : unblended).toString(), "Unit", "USD");
        }
    }

    private record Cell(String day, List<String> keys) {}

    private final List<Line> lines = new CopyOnWriteArrayList<>();
    private final Set<String> activeTags = ConcurrentHashMap.newKeySet();
    private final Map<String, List<Map.Entry<Cell, Sum>>> beingPaged = new ConcurrentHashMap<>();
    private final AtomicInteger throttles = new AtomicInteger();
    private final String cluster;
    private volatile Access access = Access.MANAGEMENT_ACCOUNT;
    private volatile int pageSize = 2;
    private volatile boolean refusing;
    private volatile boolean estimated = true;

    CostExplorerStandIn(String cluster) {
        this.cluster = cluster;
    }

    /** Adds usage of this cluster's EC2 compute, unless the pairs of attribute and value say otherwise. */
    public void bill(String day, String dollars, String... pairs) {
        Map<String, String> attributes = new HashMap<>(Map.of(
                "RECORD_TYPE",
                "Usage",
                "USAGE_TYPE_GROUP",
                "EC2: Running Hours",
                "QUANTITY",
                "1",
                "UNIT",
                "Hrs",
                "SERVICE",
                "Amazon Elastic Compute Cloud - Compute",
                "LINKED_ACCOUNT",
                SynthesizedStack.ACCOUNT,
                "INSTANCE_TYPE",
                "r5.large",
                "REGION",
                SynthesizedStack.REGION,
                "parallelcluster:cluster-name",
                cluster));
        for (int index = 0; index < pairs.length; index += 2) {
            attributes.put(pairs[index], pairs[index + 1]);
        }
        lines.add(new Line(day, new BigDecimal(dollars), attributes));
    }

    public void activate(String... tags) {
        activeTags.addAll(List.of(tags));
    }

    public void access(Access value) {
        access = value;
    }

    public void throttle(int requests) {
        throttles.set(requests);
    }

    public void pageSize(int groups) {
        pageSize = groups;
    }

    public void finalise() {
        estimated = false;
    }

    public void refuse(boolean value) {
        refusing = value;
    }

    Object answer(Call call) {
        denial(call.operation()).ifPresent(reason -> {
            throw new JsonHttp.Refusal("AccessDeniedException", reason);
        });
        if (refusing) {
            throw new JsonHttp.Refusal(
                    "DataUnavailableException", "Data is not available. Please try to adjust the time period.");
        }
        if (throttles.getAndUpdate(left -> Math.max(0, left - 1)) > 0) {
            throw new JsonHttp.Refusal("LimitExceededException", "Rate exceeded");
        }
        return switch (call.operation()) {
            case "GetCostAndUsage" -> costAndUsage((ObjectNode) call.json());
            case "ListCostAllocationTags" ->
                Map.of(
                        "CostAllocationTags",
                        JsonHttp.texts(call.json().get("TagKeys")).stream()
                                .filter(activeTags::contains)
                                .map(tag -> Map.of("TagKey", tag, "Status", "Active"))
                                .toList());
            case "ListCostCategoryDefinitions" ->
                Map.of(
                        "CostCategoryReferences",
                        activeTags.stream().map(name -> Map.of("Name", name)).toList());
            default -> throw new JsonHttp.Refusal("UnknownOperationException", call.operation());
        };
    }

    private Optional<String> denial(String operation) {
        if (access == Access.NOT_ENABLED) {
            return Optional.of("User not enabled for cost explorer access");
        }
        return Optional.ofNullable(
                access == Access.MANAGEMENT_ACCOUNT
                        ? null
                        : switch (operation) {
                            case "ListCostAllocationTags" ->
                                "Linked account doesn't have access to cost allocation tags.";
                            case "ListCostCategoryDefinitions" ->
                                "Failed to list Cost Categories: Linked account doesn't have access to cost category.";
                            default -> access == Access.SHUT_OUT_BY_THE_PAYER ? "Access denied" : null;
                        });
    }

    private Object costAndUsage(ObjectNode request) {
        JsonNode token = request.remove("NextPageToken");
        String fingerprint = request.hashCode() + ":";
        if (token != null && !token.asText().startsWith(fingerprint)) {
            throw new JsonHttp.Refusal("RequestChangedException", "The request changed between pages");
        }
        if (request.get("GroupBy").size() > 2
                || !request.get("Granularity").asText().matches("DAILY|MONTHLY")) {
            throw new JsonHttp.Refusal("ValidationException", "Bad grouping");
        }
        int offset = token == null ? 0 : Integer.parseInt(token.asText().substring(fingerprint.length()));
        // A query is worked out for its first page only, or a benchmark would mostly time this class.
        List<Map.Entry<Cell, Sum>> cells = token == null ? cells(request) : beingPaged.get(fingerprint);
        List<String> metrics = JsonHttp.texts(request.get("Metrics"));
        // A day may span pages.
        Map<String, List<Object>> days = new TreeMap<>();
        cells.stream()
                .skip(offset)
                .limit(pageSize)
                .forEach(cell -> days.computeIfAbsent(cell.getKey().day(), unused -> new ArrayList<>())
                        .add(Map.of(
                                "Keys",
                                cell.getKey().keys(),
                                "Metrics",
                                metrics.stream().collect(toMap(name -> name, cell.getValue()::metric)))));
        Map<String, Object> page = new HashMap<>(Map.of(
                "ResultsByTime",
                days.entrySet().stream()
                        .map(day -> Map.of(
                                "Estimated",
                                estimated,
                                "Total",
                                Map.of(),
                                "Groups",
                                day.getValue(),
                                "TimePeriod",
                                Map.of(
                                        "Start",
                                        day.getKey(),
                                        "End",
                                        LocalDate.parse(day.getKey())
                                                .plusDays(1)
                                                .toString())))
                        .toList()));
        if (offset + pageSize < cells.size()) {
            beingPaged.put(fingerprint, cells);
            page.put("NextPageToken", fingerprint + (offset + pageSize));
        }
        return page;
    }

    private List<Map.Entry<Cell, Sum>> cells(JsonNode request) {
        boolean monthly = request.get("Granularity").asText().equals("MONTHLY");
        Map<Cell, Sum> cells = new LinkedHashMap<>();
        lines.stream()
                .filter(line -> line.day()
                                        .compareTo(
                                                request.at("/TimePeriod/Start").asText())
                                >= 0
                        && line.day().compareTo(request.at("/TimePeriod/End").asText()) < 0)
                .filter(line -> !request.has("Filter") || passes(line, request.get("Filter")))
                .sorted(comparing(Line::day))
                .forEach(line -> cells.merge(
                        new Cell(
                                monthly ? line.day().substring(0, 8) + "01" : line.day(),
                                JsonHttp.each(request.get("GroupBy"))
                                        .map(by -> key(line, by))
                                        .toList()),
                        line.sum(),
                        Sum::plus));
        return List.copyOf(cells.entrySet());
    }

    private String key(Line line, JsonNode by) {
        String name = by.get("Key").asText();
        return by.get("Type").asText().equals("DIMENSION") ? line.attributes().get(name) : name + "$" + tag(line, name);
    }

    private String tag(Line line, String name) {
        return activeTags.contains(name) ? line.attributes().getOrDefault(name, "") : "";
    }

    private boolean passes(Line line, JsonNode filter) {
        if (filter.has("And")) {
            if (filter.get("And").size() < 2) {
                throw new JsonHttp.Refusal("ValidationException", "And needs at least two operands");
            }
            return JsonHttp.each(filter.get("And")).allMatch(part -> passes(line, part));
        }
        if (filter.has("Or")) {
            if (filter.get("Or").size() < 2) {
                throw new JsonHttp.Refusal("ValidationException", "Or needs at least two operands");
            }
            return JsonHttp.each(filter.get("Or")).anyMatch(part -> passes(line, part));
        }
        if (filter.has("Not")) {
            return !passes(line, filter.get("Not"));
        }
        JsonNode test = filter.elements().next();
        String value = filter.has("Dimensions")
                ? line.attributes().get(test.get("Key").asText())
                : tag(line, test.get("Key").asText());
        return JsonHttp.texts(test.path("MatchOptions")).contains("ABSENT")
                ? value.isEmpty()
                : JsonHttp.texts(test.get("Values")).contains(value);
    }
}
