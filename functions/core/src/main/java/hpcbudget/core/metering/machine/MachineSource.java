package hpcbudget.core.metering.machine;

import hpcbudget.core.cluster.ClusterSnapshot;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** Where reports of machines come from. */
public interface MachineSource {
    /**
     * Reports in any order, which may repeat each other and what is on record.
     *
     * @param running the machines that are on record with no end, so that the source can say which are gone
     * @param cluster nothing if there is none, or it could not be read
     * @throws UnavailableException if they could not be read
     */
    List<Machine> read(List<Machine> running, Optional<ClusterSnapshot> cluster, Instant now);

    /** Whether each report is whole, as a row of a file is, and so corrects what is on record instead of adding to it. */
    boolean corrects();
}
