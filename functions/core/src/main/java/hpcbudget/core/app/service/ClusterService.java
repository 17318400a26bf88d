package hpcbudget.core.app.service;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterRegister;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.AuditEvent;
import java.time.Instant;
import java.util.Optional;

/** Orders that concern one of a site's clusters. A cycle makes each take effect at once. */
public record ClusterService(Site site, Actor actor) {
    public ClusterService {
        actor.requireAdministrator("work on clusters");
    }

    /** Frees its shares and keeps its history. If it still answers, its running jobs keep what they hold, and no more start. */
    public CycleStatus retire(String name, Reason reason, Optional<Instant> at) {
        return set(name, ClusterRegister.Standing.RETIRED, "retire", reason, at);
    }

    /** It takes two cycles, as releasing the whole site does. */
    public CycleStatus release(String name, Reason reason, Optional<Instant> at) {
        CycleStatus first = set(name, ClusterRegister.Standing.RELEASED, "release", reason, at);
        return site.run(at, false).after(first);
    }

    /** Undoes either. */
    public CycleStatus resume(String name, Reason reason, Optional<Instant> at) {
        return set(name, ClusterRegister.Standing.IN_SERVICE, "resume", reason, at);
    }

    private CycleStatus set(
            String name, ClusterRegister.Standing standing, String verb, Reason reason, Optional<Instant> at) {
        String by = actor.name();
        try (Repositories store = site.lease()) {
            ClusterRegister register = store.clusters().read();
            ClusterRegister.Entry cluster = register.named(name)
                    .orElseThrow(() -> new BadInputException("no cycle has seen a cluster " + Text.quote(name)
                            + (register.clusters().isEmpty()
                                    ? "; list it under clusters, and run one"
                                    : "; those on record are " + Text.list(register.names()))));
            if (cluster.standing() != standing) {
                store.clusters()
                        .save(
                                register.with(cluster, standing),
                                new AuditEvent(
                                        site.now(at), by, verb + " cluster " + name + " (" + reason.text() + ")"));
            }
        }
        return site.run(at, false);
    }
}
