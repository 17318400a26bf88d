package hpcbudget.aws.stack;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.aws.client.Clients;
import hpcbudget.core.app.cycle.Cycle;
import hpcbudget.core.app.cycle.Trigger;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.app.doctor.Doctor;
import hpcbudget.core.app.doctor.RateDraft;
import hpcbudget.core.app.doctor.RateDrafter;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.ChargebackService;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.LeaseHeldException;
import hpcbudget.core.common.Problem;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.report.status.CycleStatus;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.core.store.Store;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.api.FunctionEvent;
import hpcbudget.formats.api.FunctionReply;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.store.Leases;
import java.io.PrintStream;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Answers one event. */
public final class EventDispatcher {
    /** A change of configuration can bring two events at once, so the second waits a little for the first. */
    private static final Duration WAIT_FOR_LEASE = Duration.ofSeconds(60);

    private static final Duration CLOCK_SKEW = Duration.ofMinutes(5);
    private static final Duration TIME_TO_FINISH = Duration.ofSeconds(60);

    private final StackPorts stack;
    private final InstantSource clock;
    private final JsonLog log;

    public EventDispatcher(Map<String, String> environment, Clients clients, InstantSource clock, PrintStream out) {
        Deployment deployment = Deployment.of(environment);
        this.stack = new StackPorts(deployment, clients, clock);
        this.clock = clock;
        this.log = new JsonLog(out, clock, deployment.stack());
    }

    /**
     * A cycle that ends with problems has told the administrator, so it is counted and not retried. Anything that
     * stops a cycle is thrown, so that Lambda tries again and in the end keeps the event.
     *
     * @param killedAt when Lambda will end this invocation
     */
    public FunctionReply answer(FunctionEvent event, Instant killedAt) {
        Instant at = requireNonNullElse(event.time(), clock.instant());
        try {
            if (event.fromEc2()) {
                return takeStateChange(event.stateChange());
            }
            return switch (event.action()) {
                case RUN ->
                    FunctionReply.of(run(at, event.resizeOnly() ? Trigger.Scope.RESIZE : Trigger.Scope.ALL, killedAt));
                case DRY_RUN ->
                    FunctionReply.of(cycle(new DryRunSession(stack.store()), at, Trigger.Scope.DRY_RUN, killedAt));
                case DOCTOR -> FunctionReply.of(examine(at, killedAt));
                case DRAFT_RATES -> FunctionReply.of(draftRates(at, killedAt));
                case CHARGEBACK -> FunctionReply.of(chargeback(event.month(), at, killedAt));
            };
        } catch (BadInputException e) {
            if (!event.interactive()) {
                log.failure(String.valueOf(e.getMessage()));
            }
            return FunctionReply.of(e);
        } catch (LeaseHeldException e) {
            throw e;
        } catch (RuntimeException e) {
            log.failure(e instanceof UnavailableException known ? known.reason() : e.toString());
            throw e;
        }
    }

    /** It takes no lease, so it neither waits for a cycle nor holds one up. */
    private FunctionReply takeStateChange(FunctionEvent.StateChange change) {
        stack.instanceEvents().take(change.instance(), change.state(), change.at());
        return FunctionReply.NOTHING;
    }

    private CycleStatus run(Instant at, Trigger.Scope scope, Instant killedAt) {
        if (at.isAfter(clock.instant().plus(CLOCK_SKEW))) {
            throw new BadInputException("The event's time " + at
                    + " is in the future, and no later cycle could go back from it; leave the time out");
        }
        Store store = stack.store();
        try (StoreSession session = Leases.await(
                WAIT_FOR_LEASE,
                () -> store.lease(Duration.between(clock.instant(), killedAt).plusSeconds(5)))) {
            CycleStatus status = cycle(session, at, scope, killedAt);
            log.cycle(status, scope);
            return status;
        }
    }

    private CycleStatus cycle(StoreSession session, Instant at, Trigger.Scope scope, Instant killedAt) {
        AcceptedConfiguration accepted = stack.configuration().accept(session, at);
        Configuration configuration = accepted.configuration();
        stack.discardUnwantedEvents(configuration, session);
        List<Problem> problems = new ArrayList<>(accepted.problems());
        problems.addAll(new StackChecks(stack, configuration).missingRules());
        return new Cycle(configuration.settings(), stack.ports(configuration, killedAt))
                .run(session, new Trigger(at, scope, killedAt.minus(TIME_TO_FINISH), problems));
    }

    private List<Check> examine(Instant at, Instant killedAt) {
        Store store = stack.store();
        AcceptedConfiguration accepted = readOnly(store);
        Configuration site = accepted.configuration();
        LocalDate today = DateRange.dayOf(at);
        List<Check> checks = new ArrayList<>(List.of(new Check("The configuration is valid", accepted.problems())));
        checks.addAll(new StackChecks(stack, site).examine(today));
        checks.addAll(
                new Doctor(site.settings(), stack.ports(site, killedAt), Repositories.reading(store), today).examine());
        return checks;
    }

    private RateDraft draftRates(Instant at, Instant killedAt) {
        Store store = stack.store();
        Configuration site = readOnly(store).configuration();
        return RateDrafter.draft(
                site.settings(),
                stack.ports(site, killedAt),
                Repositories.reading(store),
                DateRange.dayOf(at),
                Optional.empty());
    }

    private Chargeback chargeback(YearMonth month, Instant at, Instant killedAt) {
        Store store = stack.store();
        Configuration site = readOnly(store).configuration();
        return new ChargebackService(
                        site.settings(), stack.ports(site, killedAt), Repositories.reading(store), DateRange.dayOf(at))
                .of(month);
    }

    /** The configuration for work that changes nothing, so a new one is used and not recorded. */
    private AcceptedConfiguration readOnly(Store store) {
        return stack.configuration().accept(new DryRunSession(store));
    }
}
