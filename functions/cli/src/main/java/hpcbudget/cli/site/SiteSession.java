package hpcbudget.cli.site;

import hpcbudget.core.app.service.Actor;
import hpcbudget.core.app.service.Site;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A site that is opened for the first question, and stays open for the others. */
public final class SiteSession implements AutoCloseable {
    private final Supplier<Installation> opener;
    private @Nullable Installation open;

    public SiteSession(Supplier<Installation> opener) {
        this.opener = opener;
    }

    public Installation site() {
        if (open == null) {
            open = opener.get();
        }
        return open;
    }

    /** Asks one of the site's services as the administrator. */
    public <S, T> T ask(BiFunction<Site, Actor, S> service, Function<S, T> question) {
        Installation site = site();
        site.requireKnownCluster();
        return question.apply(service.apply(site, new Actor.Administrator(site::caller)));
    }

    @Override
    public void close() {
        if (open != null) {
            open.close();
        }
    }
}
