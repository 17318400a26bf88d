package hpcbudget.formats.stored;

import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.cluster.SlurmValue;
import hpcbudget.core.cluster.reconcile.LimitSource;
import java.time.LocalDate;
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
