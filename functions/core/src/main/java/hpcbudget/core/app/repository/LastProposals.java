package hpcbudget.core.app.repository;

import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreReader;
import hpcbudget.core.store.Write;
import java.util.List;

/** What the last cycle proposed. It is committed before any of it is applied. */
public record LastProposals(List<Proposal> proposals) {
    private static final RecordType<LastProposals> SHELF = new RecordType<>("proposals", LastProposals.class);

    public static List<Proposal> read(StoreReader records) {
        return SHELF.read(records).map(LastProposals::proposals).orElse(List.of());
    }

    public static Write write(List<Proposal> proposals) {
        return SHELF.put(new LastProposals(proposals));
    }
}
