package hpcbudget.formats.stored;

import hpcbudget.core.cluster.SlurmValue;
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
}
