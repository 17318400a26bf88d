package hpcbudget.aws.ec2;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import hpcbudget.aws.billing.PriceListCatalogue;
import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.client.Clients;
import hpcbudget.core.common.Money;
import hpcbudget.core.metering.instance.Instance;
import hpcbudget.core.metering.instance.InstanceSource;
import hpcbudget.core.metering.machine.MachinePrice;
import hpcbudget.core.metering.machine.MachineTime;
import hpcbudget.core.metering.machine.Market;
import java.math.BigDecimal;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.services.ec2.Ec2Client;
import software.amazon.awssdk.services.ec2.model.Filter;
import software.amazon.awssdk.services.ec2.model.InstanceBlockDeviceMapping;
import software.amazon.awssdk.services.ec2.model.InstanceStateName;
import software.amazon.awssdk.services.ec2.model.Tag;

/** Asks by filter and never by id, because EC2 refuses a whole request in which one id is gone or too new. */
public final class Ec2Instances implements InstanceSource {
    private static final int FILTER_VALUES = 200;
    private static final int PAGE = 1000;

    /** As in "User initiated (2025-03-11 12:40:07 GMT)". An instance that shut itself down has no time there. */
    private static final Pattern TRANSITION_TIME =
            Pattern.compile("\\((\\d{4}-\\d\\d-\\d\\d) (\\d\\d:\\d\\d:\\d\\d) (?:GMT|UTC)\\)");

    private final Clients clients;
    private final InstantSource clock;

    public Ec2Instances(Clients clients, InstantSource clock) {
        this.clients = clients;
        this.clock = clock;
    }

    @Override
    public List<Instance> tagged(Map<String, String> tags) {
        return instances(Ec2Queries.tagFilters(tags).toList());
    }

    @Override
    public List<Instance> describe(Collection<String> ids) {
        return filters("instance-id", ids)
                .flatMap(filter -> instances(List.of(filter)).stream())
                .toList();
    }

    @Override
    public Map<String, Instance.Volume> volumes(Collection<String> ids) {
        return AwsErrors.to(
                "EC2",
                () -> filters("volume-id", ids)
                        .flatMap(filter ->
                                ec2().describeVolumesPaginator(request -> request.filters(filter)).volumes().stream())
                        .map(volume ->
                                new Instance.Volume(volume.volumeId(), volume.volumeTypeAsString(), volume.size()))
                        .collect(toMap(Instance.Volume::id, volume -> volume)));
    }

    @Override
    public Map<SpotPool, List<MachinePrice.Step>> spotPrices(Set<String> instanceTypes, Instant from) {
        return AwsErrors.to(
                "EC2",
                () -> ec2()
                        .describeSpotPriceHistoryPaginator(request -> request.instanceTypesWithStrings(instanceTypes)
                                .productDescriptions("Linux/UNIX")
                                .startTime(from)
                                .maxResults(PAGE))
                        .spotPriceHistory()
                        .stream()
                        .collect(groupingBy(
                                price -> new SpotPool(price.instanceTypeAsString(), price.availabilityZone()),
                                mapping(
                                        price -> new MachinePrice.Step(
                                                price.timestamp().getEpochSecond(),
                                                Money.of(new BigDecimal(price.spotPrice()))),
                                        toList()))));
    }

    @Override
    public Money volumePrice(String volumeType) {
        return new PriceListCatalogue(clients).volumePrice(volumeType);
    }

    private List<Instance> instances(List<Filter> filters) {
        return Ec2Queries.instances(clients, request -> request.filters(filters).maxResults(PAGE)).stream()
                .map(found -> new Instance(
                        found.instanceId(),
                        found.instanceTypeAsString(),
                        found.placement().availabilityZone(),
                        requireNonNullElse(found.privateIpAddress(), ""),
                        market(found.instanceLifecycleAsString(), found.capacityReservationId()),
                        requireNonNullElse(found.capacityReservationId(), ""),
                        found.tags().stream().collect(toMap(Tag::key, tag -> requireNonNullElse(tag.value(), ""))),
                        rootVolume(found.rootDeviceName(), found.blockDeviceMappings()),
                        described(found.launchTime()),
                        end(found.state().name(), found.stateTransitionReason())))
                .toList();
    }

    private static Market market(@Nullable String lifecycle, @Nullable String reservation) {
        return switch (requireNonNullElse(lifecycle, "")) {
            case "spot" -> Market.SPOT;
            case "capacity-block" -> Market.CAPACITY_BLOCK;
            default -> reservation == null ? Market.ON_DEMAND : Market.RESERVATION;
        };
    }

    private static Instance.Volume rootVolume(@Nullable String device, List<InstanceBlockDeviceMapping> mappings) {
        return mappings.stream()
                .filter(mapping -> mapping.deviceName().equals(device))
                .map(mapping -> Instance.Volume.withId(mapping.ebs().volumeId()))
                .findFirst()
                .orElse(Instance.Volume.UNKNOWN);
    }

    private MachineTime end(InstanceStateName state, @Nullable String reason) {
        if (state == InstanceStateName.PENDING || state == InstanceStateName.RUNNING) {
            return MachineTime.UNKNOWN;
        }
        Matcher time = TRANSITION_TIME.matcher(requireNonNullElse(reason, ""));
        return time.find()
                ? described(Instant.parse(time.group(1) + "T" + time.group(2) + "Z"))
                : MachineTime.inferred(clock.instant());
    }

    private static MachineTime described(Instant time) {
        return new MachineTime(time.getEpochSecond(), MachineTime.Precision.DESCRIBED);
    }

    /** As many filters as it takes to hold those ids. */
    private static Stream<Filter> filters(String name, Collection<String> ids) {
        List<String> all = ids.stream().filter(id -> !id.isEmpty()).distinct().toList();
        return IntStream.iterate(0, first -> first < all.size(), first -> first + FILTER_VALUES)
                .mapToObj(first ->
                        Ec2Queries.filter(name, all.subList(first, Math.min(all.size(), first + FILTER_VALUES))));
    }

    private Ec2Client ec2() {
        return clients.ec2(clients.region());
    }
}
