package hpcbudget.formats.stored;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;

/** The version of the stored format. Whatever else a later version writes beside it, this one can still say to upgrade. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record StoreFormat(int version) {
    public static final StoreFormat CURRENT = new StoreFormat(2);

    public boolean isLater() {
        return version > CURRENT.version;
    }
}
