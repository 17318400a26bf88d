package hpcbudget.core.cluster;

import java.util.Map;

/**
 * What the head node remembers by itself.
 *
 * @param paused whether root has restored everything, and so blocked applies
 * @param command the path of the script with which root restores and resumes
 */
public record HeadNodeState(long generation, boolean paused, Map<Target, Value> originals, String command) {}
