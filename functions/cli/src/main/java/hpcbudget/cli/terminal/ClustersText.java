package hpcbudget.cli.terminal;

import static java.util.stream.Collectors.joining;

import hpcbudget.core.report.status.ClusterParts;
import hpcbudget.core.report.status.CycleStatus;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** The clusters' parts of a status, for people. */
final class ClustersText {
    private ClustersText() {}

    static List<String> blocks(CycleStatus status) {
        TextTable clusters = new TextTable("Cluster", "State", "Last answered");
        status.clusters()
                .forEach(cluster -> clusters.add(
                        cluster.name(),
                        cluster.state(),
                        Optional.ofNullable(cluster.answeredAt())
                                .map(at -> at.truncatedTo(ChronoUnit.SECONDS).toString())
                                .orElse("never")));
        TextTable shares = new TextTable("Share of", "Cluster", "Share", "Units used this month");
        status.groups().stream()
                .flatMap(group -> group.under(ClusterParts.class).stream())
                .forEach(parts -> parts.parts().stream()
                        .filter(part -> status.cluster(part.cluster()).isPresent())
                        .forEach(part -> shares.add(
                                parts.group(),
                                part.cluster(),
                                parts.shareOf(part).orElse("none"),
                                part.used())));
        String sizes = status.clusters().stream()
                .filter(unused -> status.resize() == null)
                .flatMap(cluster -> Stream.ofNullable(cluster.resize())
                        .flatMap(size -> size.figures().stream())
                        .map(figure -> figure.label() + " on " + cluster.name() + ": " + figure.value()))
                .collect(joining("\n"));
        return Stream.concat(
                        Stream.of(clusters, shares)
                                .filter(table -> !table.isEmpty())
                                .map(TextTable::toString),
                        Stream.of(sizes))
                .toList();
    }
}
