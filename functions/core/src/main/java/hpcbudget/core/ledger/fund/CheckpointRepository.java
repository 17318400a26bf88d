package hpcbudget.core.ledger.fund;

import hpcbudget.core.metering.ValidCheckpointRepository;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.StoreSession;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.Stream;

/** Keeps the checkpoints of funds, each under its month. */
public record CheckpointRepository(StoreSession session) implements FundCheckpoints {
    private static final RecordType<FundCheckpoint.Batch> MONTHS =
            new RecordType<>("fund-checkpoints", FundCheckpoint.Batch.class);

    @Override
    public List<LocalDate> days() {
        return marks().read();
    }

    @Override
    public List<FundCheckpoint> on(LocalDate day) {
        return session.get(MONTHS, YearMonth.from(day).toString())
                .map(FundCheckpoint.Batch::groups)
                .orElse(List.of());
    }

    @Override
    public void save(LocalDate day, List<FundCheckpoint> groups) {
        YearMonth month = YearMonth.from(day);
        session.commit(List.of(MONTHS.put(month.toString(), new FundCheckpoint.Batch(groups)), marks().marking(day)));
        session.commitInPieces(
                session.range(MONTHS, " ", month.minusMonths(MONTHS_KEPT).toString()).keySet().stream()
                        .flatMap(old -> Stream.of(marks().unmarking(YearMonth.parse(old)), MONTHS.delete(old)))
                        .toList());
    }

    private ValidCheckpointRepository marks() {
        return new ValidCheckpointRepository(session);
    }
}
