package hpcbudget.core.common;

/** A figure with its label, ready to show. */
public record LabelledValue(String label, String value) {}
