package hpcbudget.core.order;

import hpcbudget.core.store.Shelf;
import hpcbudget.core.store.Write;
import java.time.Instant;

/** Something that a person did once, which is kept only so that it can be seen who did it. */
public record Deed(Instant at, String by, String what) {
    public static final Shelf<Deed> SHELF = new Shelf<>("deeds", Deed.class);

    public Write write() {
        return SHELF.put(at + " " + what, this);
    }
}
