package hpcbudget.core.store;

/** Another run holds the lease. */
public final class StoreBusy extends RuntimeException {
    private static final long serialVersionUID = 1;

    public StoreBusy(String message) {
        super(message);
    }
}
