package hpcbudget.tests.lab;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;

/** Serves products one to a page. Each machine also has dearer variants, which only the right filters leave out. */
public final class PriceListStandIn {
    private record Product(Map<String, String> attributes, String price) {
        String unit() {
            return attributes.containsKey("volumeApiName") ? "GB-Mo" : "Hrs";
        }
    }

    private final List<Product> products = new CopyOnWriteArrayList<>();

    public void price(String instanceType, String hourly) {
        Map<String, String> plain = Map.of(
                "instanceType",
                instanceType,
                "regionCode",
                SynthesizedStack.REGION,
                "operatingSystem",
                "Linux",
                "tenancy",
                "Shared",
                "preInstalledSw",
                "NA",
                "capacitystatus",
                "Used",
                "marketoption",
                "OnDemand",
                "operation",
                "RunInstances",
                "licenseModel",
                "No License required");
        products.add(new Product(plain, "0.0000000000"));
        products.add(new Product(plain, hourly));
        Map.of(
                        "regionCode",
                        "us-east-1",
                        "operatingSystem",
                        "Windows",
                        "tenancy",
                        "Dedicated",
                        "preInstalledSw",
                        "SQL Web",
                        "capacitystatus",
                        "UnusedCapacityReservation",
                        "marketoption",
                        "CapacityBlock")
                .forEach((key, value) -> {
                    Map<String, String> variant = new HashMap<>(plain);
                    variant.put(key, value);
                    products.add(new Product(variant, "99.0"));
                });
    }

    /** The same type of volume is also a product for its provisioned throughput. */
    public void volumePrice(String type, String gigabyteMonth) {
        Map.of("Storage", gigabyteMonth, "Provisioned Throughput", "45.056")
                .forEach((family, price) -> products.add(new Product(
                        Map.of("productFamily", family, "volumeApiName", type, "regionCode", SynthesizedStack.REGION),
                        price)));
    }

    Object answer(Call call) {
        JsonNode request = call.json();
        List<Product> found = products.stream()
                .filter(product -> JsonHttp.each(request.get("Filters"))
                        .allMatch(filter -> filter.get("Value")
                                .asText()
                                .equals(product.attributes()
                                        .get(filter.get("Field").asText()))))
                .toList();
        int offset = request.path("NextToken").asInt(0);
        Map<String, Object> page = new HashMap<>(Map.of(
                "PriceList",
                found.stream()
                        .skip(offset)
                        .limit(1)
                        .map(product -> JsonHttp.json(Map.of(
                                "product",
                                Map.of("attributes", product.attributes()),
                                "terms",
                                Map.of(
                                        "OnDemand",
                                        offer(product.unit(), product.price()),
                                        "Reserved",
                                        offer("Hrs", "0.001")))))
                        .toList()));
        if (offset + 1 < found.size()) {
            page.put("NextToken", String.valueOf(offset + 1));
        }
        return page;
    }

    private static Object offer(String unit, String price) {
        return Map.of(
                "SKU.TERM",
                Map.of(
                        "priceDimensions",
                        Map.of("SKU.TERM.RATE", Map.of("unit", unit, "pricePerUnit", Map.of("USD", price)))));
    }
}
