package hpcbudget.core.app.portal;

import static java.util.Comparator.comparing;

import hpcbudget.core.app.access.Roles;
import hpcbudget.core.app.service.ForbiddenException;
import hpcbudget.core.app.service.NotFoundException;
import hpcbudget.core.app.service.Reason;
import hpcbudget.core.app.service.Site;
import hpcbudget.core.app.service.TopUpService;
import hpcbudget.core.app.submission.MoneyRequest;
import hpcbudget.core.app.submission.RequestRepository;
import hpcbudget.core.app.submission.Submission;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.BalanceUnit;
import hpcbudget.core.report.status.GroupStatus;
import java.util.List;
import java.util.stream.Stream;

/** Requests for more money, and the decisions on them. */
public record RequestService(Site site, Roles roles) {
    private static final int MOST_OPEN = 5;

    /** Those that the person has made, and those that are theirs to decide, the newest first. */
    public List<MoneyRequest> visible() {
        RequestRepository requests = site.read().requests();
        Stream<MoneyRequest> all = roles.seesEveryGroup()
                ? requests.all().stream()
                : roles.groups().stream()
                        .flatMap(group -> site.read().pages().page(group.toString()).stream())
                        .flatMap(page -> requests.of(page.status().group().account()).stream()
                                .map(request -> request.in(page.status().group().name())));
        return all.filter(this::maySee)
                .sorted(comparing(MoneyRequest::at).reversed())
                .toList();
    }

    public boolean mayDecide(MoneyRequest request) {
        return request.open()
                && (roles.administrator()
                        || (!request.toCentre() && roles.owned().contains(request.group())));
    }

    void ask(Submission submission, GroupStatus status) {
        Group group = status.group();
        Submission.Action action = submission.action();
        String user = roles.owned().contains(group.name())
                ? ""
                : roles.userIn(group.name())
                        .orElseThrow(() -> new ForbiddenException(
                                "only an owner or a member of " + group.name() + " may ask for more"));
        if (site.read().requests().of(group.account()).stream()
                        .filter(each -> each.open() && each.by().equals(roles.person()))
                        .count()
                >= MOST_OPEN) {
            throw new BadInputException(
                    MOST_OPEN + " of your requests are still open, which is the most; wait for a decision");
        }
        BalanceUnit unit = user.isEmpty() && group.policy() == PolicyType.NONE ? BalanceUnit.UNITS : BalanceUnit.USD;
        MoneyRequest request = new MoneyRequest(
                submission.id(),
                group.name(),
                group.account(),
                roles.person(),
                user,
                action.amount(),
                unit,
                submission.reason(),
                site.clock().instant(),
                null);
        new TopUpService(site, RoleDirectory.actor(roles), status).requirePossible(request);
        site.lease().requests().put(request);
    }

    /** The decision and the money are written together, and a request that is decided takes no other decision. */
    void decide(Submission submission, GroupStatus status) {
        MoneyRequest request = site.read()
                .requests()
                .find(status.group().account(), submission.action().subject())
                .map(found -> found.in(status.group().name()))
                .filter(this::maySee)
                .orElseThrow(() -> new NotFoundException("there is no such request among yours"));
        if (!request.open()) {
            throw new BadInputException("this request has been decided already, so nothing more was given");
        }
        if (!mayDecide(request)) {
            throw new ForbiddenException("only " + (request.toCentre() ? "" : "an owner of " + request.group() + " or ")
                    + "an administrator may decide this request");
        }
        boolean accepted = submission.action().kind() == Submission.Kind.ACCEPT;
        if (accepted) {
            new TopUpService(site, RoleDirectory.actor(roles), status).give(request, new Reason(submission.reason()));
        }
        site.lease()
                .requests()
                .put(request.with(new MoneyRequest.Decision(
                        accepted,
                        roles.person(),
                        submission.reason(),
                        site.clock().instant())));
    }

    private boolean maySee(MoneyRequest request) {
        return roles.seesEveryGroup()
                || roles.owned().contains(request.group())
                || request.by().equals(roles.person());
    }
}
