package hpcbudget.aws.stack;

import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Problem;
import hpcbudget.core.store.DamagedRecordException;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import hpcbudget.core.store.Write;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.config.ConfigurationFiles;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The configuration to run with. A bad one never replaces the last good one, which the store keeps.
 *
 * @param problems what was wrong with the one that was offered
 */
public record AcceptedConfiguration(Configuration configuration, List<Problem> problems) {
    private static final RecordType<ConfigurationFiles> LAST_GOOD =
            new RecordType<>("configuration", ConfigurationFiles.class);

    /** Throws {@link BadInputException} only if there has never been a good one. */
    public static AcceptedConfiguration of(StoreSession session, Supplier<ConfigurationFiles.Checked> offered) {
        return of(session, offered, changed -> List.of());
    }

    /** The same. If it has changed, more is committed with it, which is made from the names of the files that differ. */
    static AcceptedConfiguration of(
            StoreSession session,
            Supplier<ConfigurationFiles.Checked> offered,
            Function<Set<String>, List<Write>> onChange) {
        Optional<ConfigurationFiles> lastGood = lastGood(session);
        try {
            ConfigurationFiles.Checked checked = offered.get();
            if (!lastGood.equals(Optional.of(checked.files()))) {
                session.commit(Stream.concat(
                                Stream.of(LAST_GOOD.put(checked.files())),
                                onChange.apply(checked.changedSince(lastGood)).stream())
                        .toList());
            }
            return new AcceptedConfiguration(
                    checked.configuration(), checked.configuration().warnings());
        } catch (BadInputException e) {
            return new AcceptedConfiguration(
                    lastGood.orElseThrow(() -> e).read(),
                    List.of(Problem.failure(
                            "configuration/" + e.getMessage(),
                            "The new configuration was refused",
                            e.getMessage() + ". The last good configuration stays in force.")));
        }
    }

    /** A damaged copy is as none, so that a good configuration replaces it. */
    private static Optional<ConfigurationFiles> lastGood(StoreSession session) {
        try {
            return LAST_GOOD.read(session);
        } catch (DamagedRecordException damage) {
            return Optional.empty();
        }
    }
}
