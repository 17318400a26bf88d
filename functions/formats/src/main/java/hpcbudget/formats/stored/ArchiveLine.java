package hpcbudget.formats.stored;

/** A record as it travels between stores, on one line of an export. */
public record ArchiveLine(String shelf, String key, boolean bulky, String json) {}
