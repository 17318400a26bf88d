package hpcbudget.formats.page;

import com.samskivert.mustache.Mustache;
import com.samskivert.mustache.Template;
import hpcbudget.formats.input.ClasspathText;

/** Mustache templates that live beside the class that fills them. */
public final class Templates {
    private Templates() {}

    /** Every value that the template shows is escaped for HTML. */
    public static Template html(Class<?> owner, String name) {
        return Mustache.compiler().compile(ClasspathText.text(owner, name));
    }
}
