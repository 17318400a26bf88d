package hpcbudget.formats.config;

import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * Makes a record's component a key of the configuration, under the component's name. It holds a single value that
 * {@link DeclaredKey} can parse, or a section, which is another such record, or a {@code List} or {@code Optional} of either.
 * A bare single value is required unless it has a default. A flag that is left out is false; a list or a section is empty.
 */
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.RECORD_COMPONENT)
@interface Key {
    /** What it means, for the schema and the manual. */
    String value();

    /** The default, as it would be written in the file. */
    String orElse() default "";

    /** The range of a whole number. */
    int min() default 0;

    int max() default 10_000_000;

    Form form() default Form.PLAIN;

    /** What text must match, and the words that follow text that does not. */
    String pattern() default "";

    String mismatch() default "";

    /** Lists as required a key whose type could be empty. Its section does the refusing, with a remedy of its own. */
    boolean required() default false;

    /** What the type alone does not say. */
    enum Form {
        PLAIN,
        POSITIVE,
        INSTANCE_TYPE
    }
}
