package hpcbudget.core.app.doctor;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.common.Problem;
import hpcbudget.core.metering.instance.InstanceCollector;
import hpcbudget.core.metering.rate.NodeType;
import hpcbudget.core.metering.rate.PriceCache;
import hpcbudget.core.metering.rate.RateCard;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Rehearses a cycle's reading of EC2, and looks up the price of each type of machine that the cluster can start. */
record Ec2Check(Settings settings, Ports ports, Repositories store) {
    Optional<Check> on(ClusterSnapshot cluster, LocalDate today) {
        return ports.instances()
                .map(source -> Check.of("Machines can be metered", () -> {
                    Repositories rehearsal = store.dryRun();
                    PriceCache prices =
                            new PriceCache(rehearsal.prices(), ports.catalogue(), settings.corePrice(), today);
                    RateCard rates = RateCard.of(rehearsal.rates().accept(settings.rates(), today));
                    cluster.nodes().stream()
                            .filter(node -> node.partitions().stream()
                                    .noneMatch(partition -> rates.find(today, partition, node.name())
                                            .map(NodeType::usdPerHour)
                                            .isPresent()))
                            .forEach(node -> node.instanceType().ifPresent(prices::hourly));
                    List<Problem> problems = new ArrayList<>(new InstanceCollector(
                                    source,
                                    rehearsal.instances(),
                                    rehearsal.machines(),
                                    prices,
                                    ports.wallClock().instant())
                            .collect(Optional.of(cluster), rates));
                    problems.addAll(prices.problems());
                    if (cluster.fleet().machines().stream().anyMatch(Fleet.NodeState::busy)
                            && rehearsal.machines().running().isEmpty()) {
                        problems.add(Problem.failure(
                                "meter/none",
                                "EC2 lists none of the cluster's machines",
                                "Jobs are running, but no instance is tagged as a compute node of "
                                        + source.rules().cluster() + ". Check the cluster's name and the region."));
                    }
                    return problems;
                }));
    }
}
