package hpcbudget.core.cluster;

import java.util.HashMap;
import java.util.Map;

/** Slurm's list of amounts by resource, such as {@code cpu=4,mem=8G}. */
public record Tres(Map<String, String> amounts) {
    public static final Tres NONE = new Tres(Map.of());

    public static final String GPU = "gres/gpu";

    /** By Slurm's name for each resource, without those of which there is none. */
    public static Map<String, Long> capacities(long cpus, long memoryMb, long gpus) {
        Map<String, Long> capacities = new HashMap<>(Map.of("cpu", cpus, "mem", memoryMb, GPU, gpus));
        capacities.values().removeIf(capacity -> capacity == 0);
        return capacities;
    }

    public SlurmValue get(String resource) {
        return new SlurmValue(amounts.getOrDefault(resource, ""));
    }

    public boolean has(String resource) {
        return amounts.containsKey(resource);
    }

    /** As a count, of which one that is not given is zero. */
    public long amount(String resource) {
        return has(resource) ? get(resource).limit() : 0;
    }
}
