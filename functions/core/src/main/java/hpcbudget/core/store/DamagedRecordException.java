package hpcbudget.core.store;

import hpcbudget.core.common.Problem;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;

/** A stored record cannot be read. The rest of the store can. */
public final class DamagedRecordException extends UnavailableException {
    private static final long serialVersionUID = 1;
    private final String collection;
    private final String key;

    public DamagedRecordException(String collection, String key, Exception cause) {
        super(
                "The stored record " + collection + "/" + key + " is damaged ("
                        + Text.quote(String.valueOf(cause.getMessage())) + "). Restore the store from a backup.",
                cause);
        this.collection = collection;
        this.key = key;
    }

    public String collection() {
        return collection;
    }

    public String key() {
        return key;
    }

    public Problem problem(String consequence) {
        return Problem.failure(
                "store/damaged/" + collection + "/" + key, "A stored record is damaged", reason() + " " + consequence);
    }
}
