package hpcbudget.core.group;

/** Whether decisions reach the cluster. */
public enum Mode {
    OBSERVE,
    ENFORCE
}
