package hpcbudget.core.cycle;

import hpcbudget.core.reconcile.Proposal;
import hpcbudget.core.store.Records;
import hpcbudget.core.store.Shelf;
import hpcbudget.core.store.Write;
import java.util.List;

/** What the last cycle proposed. It is committed before any of it is applied. */
public record Proposed(List<Proposal> proposals) {
    private static final Shelf<Proposed> SHELF = new Shelf<>("proposals", Proposed.class);

    static List<Proposal> read(Records records) {
        return SHELF.read(records).map(Proposed::proposals).orElse(List.of());
    }

    static Write write(List<Proposal> proposals) {
        return SHELF.put(new Proposed(proposals));
    }
}
