package hpcbudget.aws.portal;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.stack.BucketConfiguration;
import hpcbudget.aws.stack.Deployment;
import hpcbudget.aws.stack.FunctionClient;
import hpcbudget.aws.storage.StackStore;
import hpcbudget.core.app.Settings;
import hpcbudget.core.app.access.Roles;
import hpcbudget.core.app.portal.PortalSite;
import hpcbudget.core.app.portal.Secrets;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.core.report.finance.Chargeback;
import hpcbudget.core.store.DryRunSession;
import hpcbudget.formats.api.FunctionEvent;
import hpcbudget.formats.json.Json;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.formats.stored.StoredForms;
import hpcbudget.portal.Portal;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.http.Origin;
import hpcbudget.portal.http.Request;
import hpcbudget.portal.http.Response;
import hpcbudget.portal.signin.OpenIdSignIn;
import hpcbudget.portal.signin.SecureSecrets;
import java.io.PrintStream;
import java.time.InstantSource;
import java.time.YearMonth;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The portal in a stack. It reaches AWS only once a request comes, so that SnapStart's snapshot has no connection or secret in it. */
public final class StackPortal implements PortalSite {
    private final Map<String, String> environment;
    private final Clients clients;
    private final InstantSource clock;
    private final PrintStream log;
    private @Nullable Portal portal;
    private @Nullable JsonStore store;

    public StackPortal(Map<String, String> environment, Clients clients, InstantSource clock, PrintStream log) {
        this.environment = environment;
        this.clients = clients;
        this.clock = clock;
        this.log = log;
        // Loads the routes, the templates and the mappers into the snapshot.
        Json.bytes(List.of(
                Portal.ROUTES.size(),
                StoredForms.of(Roles.class),
                Page.forNobody("").html()));
    }

    public Response answer(Request request) {
        if (portal == null) {
            Origin origin = new Origin(variable("PORTAL_URL"));
            OpenIdSignIn.Client client = new OpenIdSignIn.Client(
                    variable("ISSUER"),
                    variable("CLIENT_ID"),
                    Optional.of(variable("SECRET_PARAMETER"))
                            .filter(name -> !name.isEmpty())
                            .map(this::secret),
                    List.of(variable("VERIFIED_DOMAINS").split(",", -1)));
            portal =
                    new Portal(this, origin, new OpenIdSignIn(client, origin), failure -> failure.printStackTrace(log));
        }
        return portal.answer(request);
    }

    @Override
    public JsonStore store() {
        if (store == null) {
            store = new StackStore(clients, variable("TABLE"), variable("BUCKET")).open(clock);
        }
        return store;
    }

    @Override
    public Secrets secrets() {
        return new SecureSecrets();
    }

    @Override
    public InstantSource clock() {
        return clock;
    }

    @Override
    public Settings settings() {
        return new BucketConfiguration(clients.s3(), variable("BUCKET"))
                .accept(new DryRunSession(store()))
                .configuration()
                .settings();
    }

    @Override
    public Chargeback chargeback(YearMonth month) {
        return cycleFunction()
                .ask(FunctionEvent.chargeback(month, Optional.empty()))
                .toChargeback();
    }

    @Override
    public void startCycle() {
        try {
            cycleFunction().start();
        } catch (UnavailableException failure) {
            failure.printStackTrace(log);
        }
    }

    private FunctionClient cycleFunction() {
        return new FunctionClient(clients, variable("FUNCTION"));
    }

    private String secret(String parameter) {
        return AwsErrors.to(
                "SSM",
                () -> clients.ssm()
                        .getParameter(request -> request.name(parameter).withDecryption(true))
                        .parameter()
                        .value());
    }

    private String variable(String name) {
        return Deployment.variable(environment, name);
    }
}
