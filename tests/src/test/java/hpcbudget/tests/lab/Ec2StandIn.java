package hpcbudget.tests.lab;

import static java.util.Comparator.comparing;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/**
 * EC2's compute instances, as its documentation describes them. A new instance is not listed at once. One that has ended
 * loses its address and volume, then its tags, and is gone within the hour. Head nodes are left to the emulator.
 */
public final class Ec2StandIn {
    public static final String ZONE = SynthesizedStack.REGION + "a";

    private static final Duration UNLISTED = Duration.ofSeconds(5);
    private static final Duration PENDING = Duration.ofSeconds(12);
    private static final Duration TAGS_STAY = Duration.ofMinutes(10);
    private static final Duration STAYS = Duration.ofMinutes(50);

    /** EC2 may send fewer than was asked for. */
    private static final int PAGE = 2;

    /** An instance with a root volume of 73 GB. */
    public static final class Launched {
        private final String id;
        private final String type;
        private final Instant running;
        private final Map<String, String> tags = new ConcurrentHashMap<>();
        private volatile String market = "";
        private volatile String address = "10.0.0.1";
        private volatile Instant ended = Instant.MAX;

        private Launched(String id, String type, Instant running) {
            this.id = id;
            this.type = type;
            this.running = running;
        }

        public Launched tag(String key, String value) {
            tags.put(key, value);
            return this;
        }

        public Launched spot() {
            market = element("instanceLifecycle", "spot");
            return this;
        }

        public Launched inReservation(String reservation) {
            market = element("capacityReservationId", reservation);
            return this;
        }

        public Launched inCapacityBlock(String block) {
            market = element("instanceLifecycle", "capacity-block") + element("capacityReservationId", block);
            return this;
        }

        public Launched at(String privateAddress) {
            address = privateAddress;
            return this;
        }

        public void terminate(Instant time) {
            ended = time;
        }
    }

    private record SpotPrice(String type, String zone, String product, Instant from, String price) {}

    private final String cluster;
    private final InstantSource clock;
    private final List<Launched> instances = new CopyOnWriteArrayList<>();
    private final List<SpotPrice> spotPrices = new CopyOnWriteArrayList<>();

    Ec2StandIn(String cluster, InstantSource clock) {
        this.cluster = cluster;
        this.clock = clock;
    }

    /** An instance of that queue and compute resource, which entered the state running at that time. */
    public Launched launch(String id, String queue, String resource, String type, Instant running) {
        Launched instance = new Launched(id, type, running)
                .tag("parallelcluster:cluster-name", cluster)
                .tag("parallelcluster:node-type", "Compute")
                .tag("parallelcluster:queue-name", queue)
                .tag("parallelcluster:compute-resource-name", resource);
        instances.add(instance);
        return instance;
    }

    /** PCS tags an instance with ids, and not with a queue. */
    public Launched launchOnPcs(String id, String clusterId, String nodeGroupId, String type, Instant running) {
        Launched instance = new Launched(id, type, running)
                .tag("aws:pcs:cluster-id", clusterId)
                .tag("aws:pcs:compute-node-group-id", nodeGroupId);
        instances.add(instance);
        return instance;
    }

    /** Another zone and another system have dearer prices at the same time. */
    public void spotPrice(String type, Instant from, String price) {
        spotPrices.add(new SpotPrice(type, ZONE, "Linux/UNIX", from, price));
        spotPrices.add(new SpotPrice(type, SynthesizedStack.REGION + "b", "Linux/UNIX", from, "9.000000"));
        spotPrices.add(new SpotPrice(type, ZONE, "Windows", from, "9.000000"));
    }

    Optional<String> answer(Call call) {
        Map<String, String> request = JsonHttp.form(call.body());
        return switch (call.operation()) {
            case "DescribeInstances" ->
                request.containsValue("HeadNode")
                        ? Optional.empty()
                        : Optional.of(page(request, "reservationSet", instances(request)));
            case "DescribeVolumes" -> Optional.of(page(request, "volumeSet", volumes(request)));
            case "DescribeSpotPriceHistory" -> Optional.of(page(request, "spotPriceHistorySet", spotPrices(request)));
            default -> Optional.empty();
        };
    }

    private Stream<String> instances(Map<String, String> request) {
        Map<String, List<String>> filters = filters(request, "instance-id|instance-state-name|tag:.+");
        return listed().filter(instance -> filters.entrySet().stream()
                        .allMatch(filter -> filter.getValue()
                                .contains(
                                        switch (filter.getKey()) {
                                            case "instance-id" -> instance.id;
                                            case "instance-state-name" -> alive(instance) ? "running" : "terminated";
                                            default ->
                                                tags(instance)
                                                        .get(filter.getKey().substring("tag:".length()));
                                        })))
                .map(instance -> element("instancesSet", element("item", describe(instance))));
    }

    private String describe(Launched instance) {
        String state = alive(instance)
                ? element("instanceState", element("name", "running"))
                        + element("reason", "")
                        + element("privateIpAddress", instance.address)
                        + element(
                                "blockDeviceMapping",
                                device("/dev/sdb", "vol-scratch") + device("/dev/xvda", volume(instance)))
                : element("instanceState", element("name", "terminated"))
                        + element(
                                "reason",
                                "User initiated ("
                                        + DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss")
                                                .format(instance.ended.atOffset(ZoneOffset.UTC))
                                        + " GMT)");
        return element("instanceId", instance.id)
                + element("instanceType", instance.type)
                + instance.market
                + state
                + element("launchTime", instance.running.minus(PENDING))
                + element("placement", element("availabilityZone", ZONE))
                + element("rootDeviceName", "/dev/xvda")
                + element(
                        "tagSet",
                        tags(instance).entrySet().stream()
                                .map(tag -> element(
                                        "item", element("key", tag.getKey()) + element("value", tag.getValue())))
                                .collect(joining()));
    }

    private Stream<String> volumes(Map<String, String> request) {
        List<String> ids = filters(request, "volume-id").get("volume-id");
        return listed().filter(this::alive)
                .map(Ec2StandIn::volume)
                .filter(ids::contains)
                .map(id -> element("volumeId", id) + element("size", 73) + element("volumeType", "gp3"));
    }

    /** Newest first, back to the price that was in force at the start. */
    private Stream<String> spotPrices(Map<String, String> request) {
        Instant start = Instant.parse(request.get("StartTime"));
        List<String> products = values(request, "ProductDescription.");
        return spotPrices.stream()
                .filter(price -> values(request, "InstanceType.").contains(price.type())
                        && (products.isEmpty() || products.contains(price.product())))
                .filter(price -> !price.from().isAfter(clock.instant()))
                .filter(price -> spotPrices.stream()
                        .noneMatch(later -> later.type().equals(price.type())
                                && later.from().isAfter(price.from())
                                && !later.from().isAfter(start)))
                .sorted(comparing(SpotPrice::from).reversed())
                .map(price -> element("instanceType", price.type())
                        + element("availabilityZone", price.zone())
                        + element("productDescription", price.product())
                        + element("timestamp", price.from())
                        + element("spotPrice", price.price()));
    }

    private Stream<Launched> listed() {
        Instant now = clock.instant();
        return instances.stream()
                .filter(instance ->
                        instance.running.plus(UNLISTED).isBefore(now) && instance.ended.isAfter(now.minus(STAYS)));
    }

    private boolean alive(Launched instance) {
        return instance.ended.isAfter(clock.instant());
    }

    private Map<String, String> tags(Launched instance) {
        return instance.ended.isAfter(clock.instant().minus(TAGS_STAY)) ? instance.tags : Map.of();
    }

    private static Map<String, List<String>> filters(Map<String, String> request, String names) {
        Map<String, List<String>> filters = new HashMap<>();
        for (int number = 1; request.containsKey("Filter." + number + ".Name"); number++) {
            filters.put(request.get("Filter." + number + ".Name"), values(request, "Filter." + number + ".Value."));
        }
        if (!filters.keySet().stream().allMatch(name -> name.matches(names))) {
            throw new JsonHttp.Refusal("InvalidParameterValue", "The filter is invalid");
        }
        if (filters.values().stream().mapToInt(List::size).sum() > 200) {
            throw new JsonHttp.Refusal(
                    "FilterLimitExceeded", "The maximum number of filter values specified on a single call is 200");
        }
        return filters;
    }

    private static List<String> values(Map<String, String> request, String prefix) {
        return request.keySet().stream()
                .filter(key -> key.startsWith(prefix))
                .map(request::get)
                .collect(toCollection(ArrayList::new));
    }

    private static String page(Map<String, String> request, String set, Stream<String> items) {
        List<String> all = items.toList();
        int first = Integer.parseInt(request.getOrDefault("NextToken", "0"));
        return element(
                request.get("Action") + "Response",
                element(
                                set,
                                all.stream()
                                        .skip(first)
                                        .limit(PAGE)
                                        .map(item -> element("item", item))
                                        .collect(joining()))
                        + element("nextToken", first + PAGE < all.size() ? first + PAGE : ""));
    }

    private static String volume(Launched instance) {
        return instance.id.replace("i-", "vol-");
    }

    private static String device(String name, String volume) {
        return element("item", element("deviceName", name) + element("ebs", element("volumeId", volume)));
    }

    private static String element(String name, Object content) {
        return "<" + name + ">" + content + "</" + name + ">";
    }
}
