package hpcbudget.core.app.service;

import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Text;
import hpcbudget.core.group.Group;
import hpcbudget.core.group.PolicyType;
import hpcbudget.core.ledger.fund.MemberCap;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Caps what one member of a group may spend. */
public record CapService(Site site, Actor actor) {
    private static final Pattern USER = Pattern.compile("[A-Za-z0-9_][A-Za-z0-9_.@-]{0,63}");

    /**
     * A cap replaces the member's last one.
     *
     * @param amount nothing lifts the cap
     * @param from the first day whose cost counts; by default that of the cap in force, or else today
     */
    public record Request(
            String group,
            String user,
            Optional<Money> amount,
            Optional<LocalDate> from,
            Reason reason,
            Optional<Instant> at) {}

    /** Nothing is recorded if the same is already in force. */
    public record Result(MemberCap cap, boolean recorded, AppliedChange applied) {}

    public Result cap(Request request) {
        Instant now = site.now(request.at());
        LocalDate today = DateRange.dayOf(now);
        Group group = actor.find(site.settings().directory(today), request.group());
        actor.requireOwner(group.name(), "cap its members");
        if (!USER.matcher(request.user()).matches()) {
            throw new BadInputException(
                    Text.quote(request.user()) + " cannot be a user of the cluster; give their login name");
        }
        if (group.policy() == PolicyType.NONE) {
            throw new BadInputException(
                    group.name() + " has an allocation and no money; cap its members' cores with userLimits");
        }
        if (request.amount().filter(Money.ZERO::exceeds).isPresent()) {
            throw new BadInputException("a cap cannot be negative; give 0 to stop the member's jobs");
        }
        MemberCap cap;
        try (Repositories store = site.lease()) {
            Optional<MemberCap> before = Optional.ofNullable(
                    store.caps().inForce().getOrDefault(group.name(), Map.of()).get(request.user()));
            cap = new MemberCap(
                    group.name(),
                    request.user(),
                    request.amount().orElse(null),
                    request.from().or(() -> before.map(MemberCap::from)).orElse(today),
                    now,
                    actor.name(),
                    request.reason().text());
            if (before.map(MemberCap::request)
                    .map(cap.request()::equals)
                    .orElse(request.amount().isEmpty())) {
                return new Result(cap, false, AppliedChange.NOT_NEEDED);
            }
            store.caps().add(cap);
        }
        return new Result(cap, true, AppliedChange.byCycle(site, request.at()));
    }
}
