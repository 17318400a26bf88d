package hpcbudget.core.metering.rate;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.core.common.Money;
import org.jspecify.annotations.Nullable;

/**
 * How a site prices a core: by a number, or by a type of machine.
 *
 * @param region where machines are priced, if not where the cluster is
 */
public record CorePrice(
        @Nullable Money perWeek,
        @Nullable String instanceType,
        @Nullable String region) {
    public static final CorePrice UNSET = new CorePrice(null, null, null);

    /** For work on history, which asks nothing of AWS: without a number, an r5.large's core in eu-west-1. */
    public Money perWeekOrReference() {
        return requireNonNullElse(perWeek, Money.of("23.688"));
    }
}
