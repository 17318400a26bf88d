package hpcbudget.formats.config;

import hpcbudget.core.common.Money;
import hpcbudget.core.metering.rate.CorePrice;
import java.util.Optional;

record CorePriceSection(
        Mapping yaml,
        @Key("For one physical core.") Optional<Money> usdPerWeek,

        @Key(value = "The machine to look it up for.", form = Key.Form.INSTANCE_TYPE)
        Optional<String> instanceType,

        @Key(
                value = "Where machines are priced, if not in the stack's region.",
                pattern = "[a-z]{2}(-[a-z]+){1,2}-\\d",
                mismatch = "is not a region; write one such as eu-west-1")
        Optional<String> region) {
    CorePrice toPrice() {
        yaml.requireOneOf("usdPerWeek", "instanceType");
        return new CorePrice(usdPerWeek.orElse(null), instanceType.orElse(null), region.orElse(null));
    }
}
