package hpcbudget.core.app.portal;

import hpcbudget.core.app.service.Actor;
import hpcbudget.core.app.service.NotFoundException;
import hpcbudget.core.app.service.Site;
import hpcbudget.core.app.service.StatusService;
import hpcbudget.core.common.GroupName;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.report.page.GroupJobs;
import hpcbudget.core.report.page.GroupPage;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Pattern;

/** A group as the last cycle prepared it, with only what the actor may see. */
public record GroupPageService(Site site, Actor actor) {
    public Instant asOf() {
        return site.read()
                .pages()
                .prepared()
                .orElseThrow(
                        () -> new UnavailableException(
                                "No cycle has prepared the pages yet. Add a portal section to the configuration, and run hpcbudget run."));
    }

    /** Other members' cost counts in a queue's, with no name. */
    public GroupPage page(String name) {
        GroupPage page = site.read()
                .pages()
                .page(name)
                .filter(found -> actor.sees(found.status().group().name()))
                .orElseThrow(() -> new NotFoundException("there is no such group among yours"));
        GroupName group = page.status().group().name();
        return new GroupPage(
                StatusService.visibleTo(actor, page.status()),
                page.chart(),
                page.shares().stream()
                        .map(share -> actor.sees(group, share.user())
                                ? share
                                : new GroupPage.Share("", share.queue(), share.cost()))
                        .toList(),
                page.waste(),
                page.wasteAdvice());
    }

    public GroupJobs jobs(GroupName group) {
        return site.read().pages().jobs(group).of(user -> actor.sees(group, user));
    }

    /** A department's limit is reported, but not its name, since it is not the actor's group. */
    public static String withoutName(Optional<GroupName> department, String text) {
        return department
                .map(name -> text.replaceAll(
                        "(?<![\\w-])" + Pattern.quote(name.toString()) + "(?![\\w-])", "the department"))
                .orElse(text);
    }
}
