package hpcbudget.core.ledger.fund;

import java.time.LocalDate;
import java.util.List;

/** Where checkpoints are kept: the latest of each of the last few months, so that a correction is drawn again from the month before it. */
public interface FundCheckpoints {
    int MONTHS_KEPT = 4;

    /** The days that have one, the earliest first. */
    List<LocalDate> days();

    List<FundCheckpoint> on(LocalDate day);

    /** It takes the place of any other of that month. */
    void save(LocalDate day, List<FundCheckpoint> groups);
}
