package hpcbudget.core.metering.rate;

import hpcbudget.core.common.Money;
import org.jspecify.annotations.Nullable;

/** What AWS says about its machines. Either answer may be {@link hpcbudget.core.common.UnavailableException}. */
public interface InstanceCatalogue {
    /** The On-Demand price of one Linux machine for an hour. With no region, that of the cluster. */
    Money hourlyPrice(String instanceType, @Nullable String region);

    int physicalCores(String instanceType, @Nullable String region);
}
