package hpcbudget.formats.config;

import static java.util.Map.entry;
import static java.util.Objects.requireNonNull;

import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.PolicyType;
import hpcbudget.formats.input.InstanceTypes;
import hpcbudget.formats.input.Spelling;
import hpcbudget.formats.sheet.BudgetSheet;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.BiFunction;

/**
 * A {@link Key} with its component's name and type.
 *
 * @param type as it is declared, such as {@code List}
 * @param element what that holds, or else the same
 */
record DeclaredKey(String name, Key key, Class<?> type, Class<?> element) {
    /** Every type of single value but enums. */
    private static final Map<Class<?>, ValueType> VALUE_TYPES = Map.ofEntries(
            entry(String.class, new ValueType("string", DeclaredKey::text)),
            entry(boolean.class, new ValueType("boolean", (key, text) -> Scalars.flag(text))),
            entry(int.class, new ValueType("integer", DeclaredKey::whole)),
            entry(Integer.class, new ValueType("integer", DeclaredKey::whole)),
            entry(OptionalInt.class, new ValueType("integer", DeclaredKey::whole)),
            entry(Cores.class, new ValueType("integer", (key, text) -> new Cores(whole(key, text)))),
            entry(BigDecimal.class, new ValueType("number", DeclaredKey::decimal)),
            entry(Money.class, new ValueType("number", (key, text) -> Money.of(Scalars.positive(text)))),
            entry(LocalDate.class, new ValueType("string", (key, text) -> Scalars.date(text))),
            entry(ZoneId.class, new ValueType("string", (key, text) -> Scalars.zone(text))),
            entry(GroupName.class, new ValueType("string", (key, text) -> new GroupName(text))),
            entry(AccountName.class, new ValueType("string", (key, text) -> new AccountName(text))),
            entry(EmailAddress.class, new ValueType("string", (key, text) -> new EmailAddress(text))),
            entry(PolicyType.class, new ValueType("string", (key, text) -> BudgetSheet.policy(text))));

    /** The parser refuses with an {@link IllegalArgumentException} that gives cause and remedy. */
    record ValueType(String inSchema, BiFunction<Key, String, Object> parser) {}

    static List<DeclaredKey> allOf(Class<?> section) {
        List<DeclaredKey> keys = new ArrayList<>();
        for (RecordComponent component : section.getRecordComponents()) {
            Class<?> element = component.getGenericType() instanceof ParameterizedType generic
                    ? (Class<?>) generic.getActualTypeArguments()[0]
                    : component.getType();
            if (element != Mapping.class) {
                Key key = requireNonNull(component.getAnnotation(Key.class), component::toString);
                keys.add(new DeclaredKey(component.getName(), key, component.getType(), element));
            }
        }
        return keys;
    }

    static List<String> names(Class<?> section) {
        return allOf(section).stream().map(DeclaredKey::name).toList();
    }

    static boolean isSection(Class<?> type) {
        return type.isRecord() && !VALUE_TYPES.containsKey(type);
    }

    boolean isRequired() {
        return type == element
                && type != OptionalInt.class
                && !isSection(type)
                && defaultText().isEmpty();
    }

    Optional<String> defaultText() {
        return Optional.of(key.orElse().isEmpty() && type == boolean.class ? "false" : key.orElse())
                .filter(text -> !text.isEmpty());
    }

    @SuppressWarnings("unchecked") // The class of an enum that is found by reflection is raw.
    ValueType valueType() {
        return VALUE_TYPES.getOrDefault(
                element,
                new ValueType("string", (unused, text) -> Spelling.choice(text, element.asSubclass(Enum.class))));
    }

    Object parse(String text) {
        return valueType().parser().apply(key, text);
    }

    private static String text(Key key, String text) {
        if (key.pattern().isEmpty()) {
            return key.form() == Key.Form.INSTANCE_TYPE ? InstanceTypes.parse(text) : Scalars.text(text);
        }
        if (!text.matches(key.pattern())) {
            throw new IllegalArgumentException(Text.quote(text) + " " + key.mismatch());
        }
        return text;
    }

    private static int whole(Key key, String text) {
        return Scalars.between(text, key.min(), key.max());
    }

    private static BigDecimal decimal(Key key, String text) {
        return key.form() == Key.Form.POSITIVE ? Scalars.positive(text) : Scalars.decimal(text);
    }
}
