package hpcbudget.formats.json;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.deser.std.StringDeserializer;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Reads a name that it has lately seen as the same object, since a day's jobs repeat a few names many times. A race only costs a copy. */
final class SharedStrings extends StringDeserializer {
    private static final long serialVersionUID = 1;
    private static final int LONGEST = 64;

    private final String[] recent = new String[1 << 14];

    @Override
    public @Nullable String deserialize(JsonParser parser, DeserializationContext context) throws IOException {
        String text = super.deserialize(parser, context);
        if (text == null || text.length() > LONGEST) {
            return text;
        }
        int slot = text.hashCode() & (recent.length - 1);
        String seen = recent[slot];
        if (text.equals(seen)) {
            return seen;
        }
        recent[slot] = text;
        return text;
    }
}
