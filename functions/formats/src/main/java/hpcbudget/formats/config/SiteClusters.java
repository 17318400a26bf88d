package hpcbudget.formats.config;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import hpcbudget.core.app.Settings;
import hpcbudget.core.cluster.ClusterKind;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.ServiceUnits;
import hpcbudget.core.group.Mode;
import hpcbudget.core.metering.rate.NodeType;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The site's clusters, whether it lists them under {@code clusters} or has the one of {@code cluster} and {@code usage}. */
record SiteClusters(RootSection root) {
    /** The mode of groups that have none of their own. Where it is only one cluster's, the others are merely observed. */
    Mode groupsMode() {
        return root.clusters().stream().anyMatch(each -> each.mode().equals(Optional.of(Mode.ENFORCE)))
                ? Mode.ENFORCE
                : root.mode();
    }

    List<Settings.Cluster> settings() {
        if (root.clusters().isEmpty()) {
            return List.of(new Settings.Cluster(
                    Settings.Cluster.UNNAMED,
                    root.cluster().kind(),
                    false,
                    root.resize().map(section -> section.toRules(root.mode())),
                    rates(root.rates()),
                    root.cluster().cpusPerCore(),
                    Optional.empty()));
        }
        return root.clusters().stream().map(this::settings).toList();
    }

    List<AdapterConfig.Connection> connections() {
        if (!root.yaml().has("clusters")) {
            return List.of(new AdapterConfig.Connection(
                    Settings.Cluster.UNNAMED,
                    root.cluster().kind(),
                    root.cluster().transport(),
                    root.usage().map(UsageSection::toDump),
                    root.cluster().name(),
                    Optional.empty()));
        }
        requireWholeList();
        return root.clusters().stream().map(ListedClusterSection::toConnection).toList();
    }

    /** Refuses a transport that cannot be used where the cycle will run. */
    void refuse(AdapterConfig.Transport transport, String remedy) {
        if (root.cluster().transport() == transport) {
            throw root.cluster().yaml().error("transport", remedy);
        }
        for (ListedClusterSection each : root.clusters()) {
            if (each.transport() == transport) {
                throw each.yaml().error("transport", remedy);
            }
        }
    }

    void refuseDumps(String remedy) {
        Stream.concat(Stream.of(root.yaml()), root.clusters().stream().map(ListedClusterSection::yaml))
                .filter(yaml -> yaml.has("usage"))
                .findFirst()
                .ifPresent(yaml -> {
                    throw yaml.error("usage", remedy);
                });
    }

    private Settings.Cluster settings(ListedClusterSection each) {
        Mode mode = each.mode().orElse(root.mode());
        List<NodeType> rates = rates(each.rates().or(root::rates));
        boolean observed = mode == Mode.OBSERVE && (each.mode().isPresent() || groupsMode() == Mode.ENFORCE);
        return new Settings.Cluster(
                each.name(),
                each.kind(),
                observed,
                each.resize().map(section -> section.toRules(mode)),
                rates,
                each.cpusPerCore(),
                each.usdPerUnit().or(() -> byNodeTypes(each, rates)));
    }

    /** Plain Slurm whose node types all have prices has no bill, unless the site meters machines. */
    private Optional<Money> byNodeTypes(ListedClusterSection each, List<NodeType> rates) {
        if (each.kind() != ClusterKind.SLURM
                || root.machines().isPresent()
                || rates.isEmpty()
                || rates.stream()
                        .anyMatch(type ->
                                type.usdPerHour() == null || type.perHour().micros() == 0)) {
            return Optional.empty();
        }
        SortedSet<Money> perUnit = rates.stream()
                .map(type -> requireNonNull(type.usdPerHour()).scaled(ServiceUnits.ONE, type.perHour()))
                .collect(toCollection(TreeSet::new));
        if (perUnit.size() > 1) {
            throw each.yaml()
                    .error(
                            "the node types of " + each.name()
                                    + " put different prices on a service unit; make each factor follow its usdPerHour, or give the cluster one usdPerUnit");
        }
        return Optional.of(perUnit.first());
    }

    private static List<NodeType> rates(Optional<RatesSection> section) {
        return section.map(RatesSection::toNodeTypes).orElse(List.of());
    }

    private void requireWholeList() {
        if (root.clusters().isEmpty()) {
            throw root.yaml().error("clusters", "it lists no cluster; add one, such as {name: cpu, transport: local}");
        }
        for (String key : List.of("cluster", "usage", "resize")) {
            if (root.yaml().has(key)) {
                throw root.yaml()
                        .error(
                                key,
                                "it is for a site with one cluster; move it into that cluster's entry under clusters");
            }
        }
        Set<String> names = new HashSet<>();
        Set<String> sources = new HashSet<>();
        for (ListedClusterSection each : root.clusters()) {
            if (!names.add(each.name().toLowerCase(Locale.ROOT))) {
                throw each.yaml().error("name", each.name() + " is given twice; give each cluster a name of its own");
            }
            if (each.usage().isPresent()
                    && !sources.add("dump " + each.usage().get().file())) {
                throw each.yaml()
                        .error(
                                "usage",
                                "another cluster reads the same file, so its jobs would count twice; dump each cluster apart with sacct -M");
            }
            if (each.transport() == AdapterConfig.Transport.LOCAL
                    && !sources.add("conf " + each.slurmConf().orElse(""))) {
                throw each.yaml()
                        .error("slurmConf", "another cluster is reached by the same slurm.conf; give each its own");
            }
        }
    }
}
