package hpcbudget.formats.stored;

import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.metering.rate.ChargingRules;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.mapstruct.MapperConfig;
import org.mapstruct.ReportingPolicy;

/**
 * The stored forms that several kinds of record contain, and the rule for all mappers. MapStruct writes them, and stops
 * the build if a component on either side has no partner on the other.
 */
@MapperConfig(unmappedSourcePolicy = ReportingPolicy.ERROR, unmappedTargetPolicy = ReportingPolicy.IGNORE)
public interface SharedForms {
    record Days(LocalDate first, LocalDate last) {}

    enum StoredMode {
        OBSERVE,
        ENFORCE
    }

    /** Plain rules are left out. */
    record StoredChargingRules(
            boolean sum, int slices, int minimumMinutes, ServiceUnits minimumUnits, List<StoredFactor> factors) {}

    record StoredFactor(String qos, long minNodes, String factor) {}

    default @Nullable StoredChargingRules storeRules(ChargingRules value) {
        return value.equals(ChargingRules.PLAIN)
                ? null
                : new StoredChargingRules(
                        value.combine() == ChargingRules.Combine.SUM,
                        value.slices(),
                        value.minimumMinutes(),
                        value.minimumUnits(),
                        value.factors().stream()
                                .map(each -> new StoredFactor(
                                        each.qos(),
                                        each.minNodes(),
                                        each.factor().toPlainString()))
                                .toList());
    }

    default ChargingRules openRules(@Nullable StoredChargingRules stored) {
        return stored == null
                ? ChargingRules.PLAIN
                : new ChargingRules(
                        stored.sum() ? ChargingRules.Combine.SUM : ChargingRules.Combine.MAX,
                        stored.slices(),
                        stored.minimumMinutes(),
                        stored.minimumUnits(),
                        stored.factors().stream()
                                .map(each -> new ChargingRules.Factor(
                                        each.qos(), each.minNodes(), new BigDecimal(each.factor())))
                                .toList());
    }

    default String text(SlurmValue value) {
        return value.text();
    }

    default SlurmValue value(String text) {
        return new SlurmValue(text);
    }

    default String store(LimitSource value) {
        return value.id();
    }

    default LimitSource source(String stored) {
        return new LimitSource(stored);
    }

    default String store(ClusterId value) {
        return value.name();
    }

    default ClusterId cluster(String stored) {
        return new ClusterId(stored);
    }
}
