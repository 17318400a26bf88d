package hpcbudget.cdk;

import java.util.Optional;

/** The values that are given to {@code cdk} as {@code -c key=value}. */
interface Context {
    Optional<String> get(String key);

    /** Refuses a value that does not match the form, and says what is wanted. */
    default Optional<String> get(String key, String form, String wanted) {
        Optional<String> value = get(key);
        if (value.isPresent() && !value.get().matches(form)) {
            throw new IllegalArgumentException("-c " + key + "=" + value.get() + ": give " + wanted);
        }
        return value;
    }

    /** Deployments rely on any usual word for "no". A word for "yes" that would leave the feature off is refused. */
    default boolean isOn(String key) {
        return get(key, "(?i)true|false|no|off|0|", "true or false")
                .map(Boolean::parseBoolean)
                .orElse(false);
    }
}
