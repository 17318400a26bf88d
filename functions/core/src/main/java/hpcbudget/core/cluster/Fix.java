package hpcbudget.core.cluster;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A whole change to a cluster, which a {@link Platform} puts into words.
 *
 * @param commands to run before the configuration changes
 * @param settings lines of {@code slurm.conf}, each with its whole value
 * @param partitions the settings of each partition
 * @param afterwards commands that need the new configuration
 */
public record Fix(
        Remedy remedy,
        List<String> commands,
        SortedMap<String, String> settings,
        SortedMap<String, SortedMap<String, String>> partitions,
        List<String> afterwards) {
    public static Fix of(Remedy remedy) {
        return new Fix(remedy, List.of(), new TreeMap<>(), new TreeMap<>(), List.of());
    }

    public Fix command(String command) {
        return new Fix(remedy, plus(commands, command), settings, partitions, afterwards);
    }

    public Fix setting(String key, String value) {
        return new Fix(remedy, commands, plus(settings, key, value), partitions, afterwards);
    }

    public Fix partition(String partition, String key, String value) {
        SortedMap<String, String> own = plus(partitions.getOrDefault(partition, new TreeMap<>()), key, value);
        return new Fix(remedy, commands, settings, plus(partitions, partition, own), afterwards);
    }

    public Fix then(String command) {
        return new Fix(remedy, commands, settings, partitions, plus(afterwards, command));
    }

    /** The whole text to paste, given the platform's words for the settings. */
    String around(String configuration) {
        return "# " + remedy.effect() + "\n" + lines(commands) + configuration
                + (afterwards.isEmpty() ? "" : "# Once the cluster has been updated:\n" + lines(afterwards));
    }

    private static String lines(List<String> commands) {
        return commands.stream().map(command -> command + "\n").collect(joining());
    }

    private static List<String> plus(List<String> list, String last) {
        return Stream.concat(list.stream(), Stream.of(last)).toList();
    }

    private static <T> SortedMap<String, T> plus(SortedMap<String, T> map, String key, T value) {
        SortedMap<String, T> copy = new TreeMap<>(map);
        copy.put(key, value);
        return copy;
    }
}
