package hpcbudget.core.app.cycle;

import hpcbudget.core.app.Ports;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.doctor.Preconditions;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.Provisioning;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Mode;
import hpcbudget.core.report.status.ClusterStatus;
import java.util.List;
import java.util.Optional;

/** One cluster in one cycle, with the settings, ports and records that are its own. */
record CycleCluster(
        ClusterKey key, boolean retired, Settings settings, Ports ports, Repositories store, ClusterReading reading) {
    String name() {
        return settings.cluster().name();
    }

    Optional<ClusterSnapshot> snapshot() {
        return reading.snapshot();
    }

    Preconditions preconditions() {
        return new Preconditions(settings, ports, store);
    }

    Optional<Problem> wrongClock() {
        return snapshot().flatMap(preconditions()::wrongClock);
    }

    boolean isConnected() {
        return ports.cluster().isPresent();
    }

    boolean isUnreachable() {
        return isConnected() && snapshot().isEmpty();
    }

    /** With its name on them. A retired cluster is expected to be gone, so nothing is said while it is. */
    List<Problem> naming(List<Problem> problems) {
        if (retired && snapshot().isEmpty()) {
            return List.of();
        }
        return settings.listsClusters()
                ? problems.stream().map(problem -> problem.on(name())).toList()
                : problems;
    }

    /** With the accounts and associations that the sheets call for, or once it is released, without those that were made. */
    CycleCluster provisioned(boolean released, Trigger trigger) {
        if (snapshot().isEmpty() || (retired && !released)) {
            return this;
        }
        ClusterSnapshot seen = snapshot().get();
        Provisioning provisioning =
                new Provisioning(store, ports.cluster().orElseThrow(), ports.wallClock(), trigger.dryRun());
        Optional<Provisioning.Outcome> outcome =
                released ? provisioning.remove(seen) : provisioning.make(settings, DateRange.dayOf(trigger.at()), seen);
        return outcome.map(reading::after).map(this::with).orElse(this);
    }

    /** As if it had not answered, for that reason. */
    CycleCluster setAside(Problem why) {
        return with(new ClusterReading(Optional.empty(), List.of(why)));
    }

    private CycleCluster with(ClusterReading other) {
        return new CycleCluster(key, retired, settings, ports, store, other);
    }

    ClusterStatus.State state() {
        if (retired) {
            return ClusterStatus.State.RETIRED;
        }
        if (snapshot().isEmpty()) {
            return isConnected() ? ClusterStatus.State.UNREACHABLE : ClusterStatus.State.NOT_CONNECTED;
        }
        if (snapshot().get().headNode().paused()) {
            return ClusterStatus.State.PAUSED;
        }
        return settings.mode() == Mode.ENFORCE
                        || settings.budgets().stream()
                                .anyMatch(row -> row.group().enforced())
                ? ClusterStatus.State.ENFORCED
                : ClusterStatus.State.OBSERVED;
    }
}
