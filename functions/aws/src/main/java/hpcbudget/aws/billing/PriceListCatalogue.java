package hpcbudget.aws.billing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;

import com.fasterxml.jackson.annotation.JsonProperty;
import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.client.Clients;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.metering.rate.InstanceCatalogue;
import hpcbudget.formats.json.Json;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.pricing.PricingClient;
import software.amazon.awssdk.services.pricing.model.Filter;
import software.amazon.awssdk.services.pricing.model.FilterType;

/** Prices from the Price List, and physical cores from EC2, because the Price List counts only vCPUs. */
public final class PriceListCatalogue implements InstanceCatalogue {
    record Product(@Nullable Terms terms) {}

    record Terms(@JsonProperty("OnDemand") @Nullable Map<String, Offer> onDemand) {}

    record Offer(Map<String, Rate> priceDimensions) {}

    record Rate(String unit, Map<String, BigDecimal> pricePerUnit) {}

    private static final Map<String, String> PLAIN_LINUX = Map.of(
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

    private final Clients clients;

    public PriceListCatalogue(Clients clients) {
        this.clients = clients;
    }

    @Override
    public Money hourlyPrice(String instanceType, @Nullable String region) {
        Region where = region(region);
        Map<String, String> terms = new TreeMap<>(PLAIN_LINUX);
        terms.put("instanceType", instanceType);
        terms.put("regionCode", where.id());
        SortedSet<Money> prices = prices(terms, "Hrs");
        if (prices.isEmpty() && instanceType.contains(".metal")) {
            terms.put("tenancy", "Dedicated");
            prices = prices(terms, "Hrs");
        }
        if (prices.size() != 1) {
            throw new UnavailableException("The Price List has "
                    + (prices.isEmpty()
                            ? "no On-Demand price"
                            : "several prices ("
                                    + Text.list(
                                            prices.stream().map(Money::inFull).toList()) + " an hour)")
                    + " for " + instanceType + " in " + where
                    + ". Check the type and the region, or set corePrice.usdPerWeek.");
        }
        return prices.first();
    }

    @Override
    public int physicalCores(String instanceType, @Nullable String region) {
        Ec2Client ec2 = clients.ec2(region(region));
        return AwsErrors.to(
                        "EC2",
                        () -> ec2.describeInstanceTypes(request -> request.instanceTypesWithStrings(instanceType)))
                .instanceTypes()
                .stream()
                .flatMap(type -> Stream.ofNullable(type.vCpuInfo().defaultCores()))
                .findFirst()
                .orElseThrow(
                        () -> new UnavailableException("EC2 does not say how many cores " + instanceType + " has."));
    }

    /** The price of a gigabyte of that type of EBS volume for a month, in the cluster's region. */
    public Money volumePrice(String volumeType) {
        SortedSet<Money> prices = prices(
                Map.of(
                        "productFamily",
                        "Storage",
                        "volumeApiName",
                        volumeType,
                        "regionCode",
                        clients.region().id()),
                "GB-Mo");
        if (prices.isEmpty()) {
            throw new UnavailableException(
                    "The Price List has no price for " + volumeType + " volumes in " + clients.region() + ".");
        }
        return prices.last();
    }

    private Region region(@Nullable String name) {
        return name == null ? clients.region() : Region.of(name);
    }

    private SortedSet<Money> prices(Map<String, String> terms, String unit) {
        List<Filter> filters = terms.entrySet().stream()
                .map(term -> Filter.builder()
                        .type(FilterType.TERM_MATCH)
                        .field(term.getKey())
                        .value(term.getValue())
                        .build())
                .toList();
        PricingClient pricing = clients.pricing();
        return AwsErrors.to(
                "The Price List",
                () ->
                        pricing
                                .getProductsPaginator(request ->
                                        request.serviceCode("AmazonEC2").filters(filters))
                                .priceList()
                                .stream()
                                .flatMap(product -> pricesOf(product, unit))
                                .filter(price -> !price.isZero())
                                .collect(toCollection(TreeSet::new)));
    }

    private static Stream<Money> pricesOf(String json, String unit) {
        try {
            return Stream.ofNullable(
                            Json.readPart(json.getBytes(UTF_8), Product.class).terms())
                    .flatMap(terms -> Stream.ofNullable(terms.onDemand()))
                    .flatMap(offers -> offers.values().stream())
                    .flatMap(offer -> offer.priceDimensions().values().stream())
                    // The Price List spells a unit in more than one way: GB-Mo, GB-month.
                    .filter(rate -> rate.unit().regionMatches(true, 0, unit, 0, unit.length()))
                    .flatMap(rate -> Stream.ofNullable(rate.pricePerUnit().get("USD")))
                    .map(Money::of);
        } catch (IOException e) {
            throw new UnavailableException("The Price List sent a product that cannot be read.", e);
        }
    }
}
