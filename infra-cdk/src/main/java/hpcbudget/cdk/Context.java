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

    default boolean isOn(String key) {
        return get(key, "(?i)true|false", "true or false")
                .map(Boolean::parseBoolean)
                .orElse(false);
    }
}
