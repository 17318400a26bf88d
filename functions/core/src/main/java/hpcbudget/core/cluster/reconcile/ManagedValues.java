package hpcbudget.core.cluster.reconcile;

import java.util.List;

/** Every target that we have changed, and the generation of the last plan. */
public record ManagedValues(long generation, List<ManagedValue> held) {}
