package hpcbudget.core.price;

import hpcbudget.core.value.Money;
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
}
