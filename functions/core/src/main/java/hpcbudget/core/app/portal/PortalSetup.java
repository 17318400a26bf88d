package hpcbudget.core.app.portal;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.Actor;
import hpcbudget.core.app.service.Site;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.report.status.CycleStatus;

/** An administrator's part in opening the portal to people. */
public record PortalSetup(Site site, Actor actor) {
    public PortalSetup {
        actor.requireAdministrator("open the portal");
    }

    /** Prepares pages and roles from the last cycle, unless it has. Every later cycle keeps them up. */
    public void preparePages() {
        CycleStatus last = site.read().cycles().lastCycle();
        if (last.groups().stream().anyMatch(group -> group.summary().isEmpty())) {
            throw new UnavailableException("The last cycle was run by an earlier version. Run hpcbudget run first.");
        }
        if (site.read().pages().prepared().filter(at -> !at.isBefore(last.at())).isEmpty()) {
            try (Repositories store = site.lease()) {
                PageStep.prepare(site.settings(), store, store.cycles().lastCycle());
            }
        }
    }

    public boolean hasRole(EmailAddress person) {
        return new RoleDirectory(site.settings(), site.today()).of(person).any();
    }
}
