package hpcbudget.core.app.portal;

import hpcbudget.core.app.access.Credential;
import hpcbudget.core.app.access.Roles;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.Actor;
import hpcbudget.core.app.service.Site;
import hpcbudget.core.app.service.StatusService;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.core.report.view.Headroom;
import java.util.List;
import java.util.function.BiFunction;

/** One person's use of the portal: the services, each acting with that person's roles. */
public record Visit(PortalSite site, Roles roles) {
    public static Visit of(PortalSite site, EmailAddress person) {
        return new Visit(site, Repositories.reading(site.store()).pages().roles(person));
    }

    public Actor actor() {
        return RoleDirectory.actor(roles);
    }

    /** Any of the commands' services. What it would write is thrown away: changes are {@link #submissions}. */
    public <S> S ask(BiFunction<Site, Actor, S> service) {
        return service.apply(ConfinedSite.readOnly(site), actor());
    }

    public GroupPageService pages() {
        return ask(GroupPageService::new);
    }

    /** Those that they may see. */
    public List<GroupStatus> groups() {
        return roles.seesEveryGroup()
                ? ask(StatusService::new).status().groups().stream()
                        .filter(group -> group.summary().isPresent())
                        .toList()
                : roles.groups().stream()
                        .map(group -> pages().page(group.toString()).status())
                        .toList();
    }

    public List<String> headroom(GroupStatus group) {
        return Headroom.of(group, roles.userIn(group.group().name()).orElse(""));
    }

    public SubmissionService submissions() {
        return new SubmissionService(site, roles);
    }

    public RequestService requests() {
        return new RequestService(ConfinedSite.readOnly(site), roles);
    }

    public CredentialService credentials() {
        return site.credentials();
    }

    public List<Credential> tokens() {
        return credentials().tokens(roles.person());
    }
}
