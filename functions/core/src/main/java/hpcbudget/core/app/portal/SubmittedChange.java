package hpcbudget.core.app.portal;

import static java.util.Objects.requireNonNull;

import hpcbudget.core.app.access.Roles;
import hpcbudget.core.app.service.Actor;
import hpcbudget.core.app.service.CapService;
import hpcbudget.core.app.service.MonthEndService;
import hpcbudget.core.app.service.MoveService;
import hpcbudget.core.app.service.NotFoundException;
import hpcbudget.core.app.service.OrderService;
import hpcbudget.core.app.service.Reason;
import hpcbudget.core.app.service.TopUpService;
import hpcbudget.core.app.submission.Submission;
import hpcbudget.core.common.Money;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.report.status.GroupStatus;
import java.time.YearMonth;
import java.util.Optional;
import java.util.Set;

/** Makes one submitted change through the service that its command uses, which checks the author's right to it. */
record SubmittedChange(ConfinedSite site, Roles roles, Submission submission) {
    void make() {
        Submission.Action action = submission.action();
        Actor actor = RoleDirectory.actor(roles);
        if (action.kind() == Submission.Kind.CLOSE_MONTH) {
            new MonthEndService(site, actor)
                    .close(
                            YearMonth.parse(action.subject()),
                            Optional.of(Money.of(action.amount())).filter(invoice -> !invoice.isZero()),
                            Optional.of(submission.reason())
                                    .filter(text -> !text.isEmpty())
                                    .map(Reason::new),
                            Optional.empty());
            return;
        }
        CycleStatus last = site.read().cycles().lastCycle();
        GroupStatus group = last.directory()
                .named(action.group())
                .map(Group::name)
                .filter(actor::sees)
                .flatMap(last::group)
                .orElseThrow(() -> new NotFoundException("there is no such group among yours"));
        String name = group.group().name().toString();
        Reason reason = new Reason(submission.reason());
        OrderService.Request order = new OrderService.Request(reason, Optional.empty(), receipt -> {});
        Optional<Money> usd = Optional.of(Money.of(action.amount()));
        boolean weekly = group.group().policy() == PolicyType.CORE_LIMIT;
        switch (action.kind()) {
            case CAP ->
                new CapService(site, actor)
                        .cap(new CapService.Request(
                                name,
                                action.subject(),
                                usd,
                                Optional.ofNullable(action.day()),
                                reason,
                                Optional.empty()));
            case MOVE -> {
                actor.requireOwner(group.group().name(), "move its cost");
                new MoveService(
                                site.on(Optional.ofNullable(action.cluster())),
                                new Actor.Person(
                                        actor.name(), Set.of(group.group().name()), Set.of(), false))
                        .job(
                                TopUpService.entry(submission.id(), reason, Optional.empty()),
                                action.subject(),
                                action.fund());
            }
            case BOOST ->
                new OrderService(site, actor)
                        .boost(
                                order,
                                name,
                                usd.filter(amount -> weekly),
                                usd.filter(amount -> !weekly),
                                requireNonNull(action.day()));
            case FREEZE -> new OrderService(site, actor).freeze(order, name);
            case UNFREEZE -> new OrderService(site, actor).unfreeze(order, name);
            case GRANT -> new TopUpService(site, actor, group).grant(submission.id(), action.amount(), reason);
            case REQUEST -> new RequestService(site, roles).ask(submission, group);
            case ACCEPT, DECLINE -> new RequestService(site, roles).decide(submission, group);
            case CLOSE_MONTH -> throw new IllegalStateException("a month is no group's");
        }
    }
}
