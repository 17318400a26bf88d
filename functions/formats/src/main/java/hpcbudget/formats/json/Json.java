package hpcbudget.formats.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonAutoDetect;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.PropertyAccessor;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JavaType;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.deser.std.StdDelegatingDeserializer;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.StdDelegatingSerializer;
import com.fasterxml.jackson.databind.type.TypeFactory;
import com.fasterxml.jackson.databind.util.Converter;
import com.fasterxml.jackson.datatype.jsr310.JavaTimeModule;
import hpcbudget.core.common.AccountName;
import hpcbudget.core.common.Cores;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;

/** JSON for records. Values that wrap one thing are written as that thing, and amounts as exact decimals. */
public final class Json {

    private static final ObjectMapper MAPPER = JsonMapper.builder()
            .annotationIntrospector(new RequiredComponents())
            .addModule(new JavaTimeModule())
            .addModule(values())
            .visibility(PropertyAccessor.IS_GETTER, JsonAutoDetect.Visibility.NONE)
            .defaultPropertyInclusion(
                    JsonInclude.Value.construct(JsonInclude.Include.NON_NULL, JsonInclude.Include.NON_NULL))
            .disable(SerializationFeature.WRITE_DATES_AS_TIMESTAMPS)
            .enable(DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private Json() {}

    public static byte[] bytes(Object value) {
        try {
            return MAPPER.writeValueAsBytes(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** So that a large record is never in memory as text. */
    public static void write(Object value, OutputStream out) throws IOException {
        MAPPER.writeValue(out, value);
    }

    public static String pretty(Object value) {
        try {
            return MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value);
        } catch (JsonProcessingException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Refuses a field that the type lacks, so that nothing stored is silently dropped. */
    public static <T> T read(InputStream json, Class<T> type) throws IOException {
        try {
            return Optional.ofNullable(MAPPER.readValue(json, type)).orElseThrow(() -> new IOException("it is null"));
        } catch (IllegalArgumentException | ArithmeticException | DateTimeException e) {
            throw new IOException(e.getMessage(), e);
        }
    }

    /** For other people's JSON, of which the type names only a part. */
    public static <T> T readPart(byte[] json, Class<T> type) throws IOException {
        return MAPPER.readerFor(type)
                .without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .readValue(json);
    }

    /** The fields of an object that holds only texts, numbers and truth values, each as it was written. A null is left out. */
    public static Map<String, String> scalars(String json) throws IOException {
        Map<String, String> fields = read(new ByteArrayInputStream(json.getBytes(UTF_8)), Scalars.class);
        fields.values().removeIf(Objects::isNull);
        return fields;
    }

    private static final class Scalars extends LinkedHashMap<String, String> {
        private static final long serialVersionUID = 1;
    }

    /** Many times quicker than {@link LocalDate#parse}, which takes what this does not. */
    private static LocalDate day(String text) {
        return text.length() == 10
                ? LocalDate.of(
                        Integer.parseInt(text, 0, 4, 10),
                        Integer.parseInt(text, 5, 7, 10),
                        Integer.parseInt(text, 8, 10, 10))
                : LocalDate.parse(text);
    }

    private static SimpleModule values() {
        SimpleModule module = new SimpleModule();
        module.addDeserializer(String.class, new SharedStrings());
        wrap(module, LocalDate.class, String.class, LocalDate::toString, Json::day);
        wrap(module, Money.class, BigDecimal.class, money -> money.dollars().stripTrailingZeros(), Money::of);
        wrap(module, ServiceUnits.class, BigDecimal.class, ServiceUnits::amount, ServiceUnits::of);
        wrap(module, Cores.class, Long.class, Cores::count, Cores::new);
        wrap(module, GroupName.class, String.class, GroupName::toString, GroupName::new);
        wrap(module, AccountName.class, String.class, AccountName::name, AccountName::new);
        wrap(module, EmailAddress.class, String.class, EmailAddress::text, EmailAddress::new);

        return module;
    }

    private static <T, P> void wrap(
            SimpleModule module, Class<T> type, Class<P> plain, Function<T, P> out, Function<P, T> in) {
        module.addSerializer(type, new StdDelegatingSerializer(type, new Conversion<>(type, plain, out)));
        module.addDeserializer(type, new StdDelegatingDeserializer<>(new Conversion<>(plain, type, in)));
    }

    private record Conversion<A, B>(Class<A> from, Class<B> to, Function<A, B> function) implements Converter<A, B> {
        @Override
        public B convert(A value) {
            return function.apply(value);
        }

        @Override
        public JavaType getInputType(TypeFactory types) {
            return types.constructType(from);
        }

        @Override
        public JavaType getOutputType(TypeFactory types) {
            return types.constructType(to);
        }
    }

    /** Works out how to read a type, which the first read would otherwise stop to do. */
    public static void prepareToRead(Class<?> type) {
        MAPPER.readerFor(type);
    }
}
