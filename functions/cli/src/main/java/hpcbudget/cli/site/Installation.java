package hpcbudget.cli.site;

import hpcbudget.core.app.access.CredentialRepository;
import hpcbudget.core.app.portal.CredentialService;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.app.service.Site;
import hpcbudget.formats.store.JsonStore;
import hpcbudget.formats.store.Leases;
import hpcbudget.formats.store.StoreArchive;
import hpcbudget.portal.signin.SecureSecrets;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;

/** A site, as the command line opens it. */
public interface Installation extends Site, AutoCloseable {
    Duration COMMAND_LEASE = Duration.ofMinutes(2);
    Duration WAIT_FOR_LEASE = Duration.ofSeconds(90);

    /** Who is asking, for the record. */
    String caller();

    JsonStore store();

    @Override
    default Repositories read() {
        return Repositories.reading(store());
    }

    @Override
    default Repositories lease() {
        JsonStore store = store();
        return new Repositories(Leases.await(WAIT_FOR_LEASE, () -> store.leaseForCommand(COMMAND_LEASE)));
    }

    default CredentialService credentials() {
        return new CredentialService(new CredentialRepository(store()), new SecureSecrets(), clock());
    }

    default void export(OutputStream out) throws IOException {
        StoreArchive.export(store(), out);
    }

    /** Fills a new store from an export, and says how many records it had. */
    default long restore(Path export) {
        return StoreArchive.restore(store(), export);
    }

    @Override
    void close();
}
