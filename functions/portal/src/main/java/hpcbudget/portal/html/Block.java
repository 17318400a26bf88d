package hpcbudget.portal.html;

import com.samskivert.mustache.Template;
import hpcbudget.formats.page.Templates;
import java.util.Locale;

/** A part of a page. Its template has its class's name, and escapes every value but the HTML of other blocks. */
public interface Block {
    ClassValue<Template> TEMPLATES = new ClassValue<>() {
        @Override
        protected Template computeValue(Class<?> type) {
            return Templates.html(type, type.getSimpleName().toLowerCase(Locale.ROOT) + ".html");
        }
    };

    default String html() {
        return TEMPLATES.get(getClass()).execute(this);
    }
}
