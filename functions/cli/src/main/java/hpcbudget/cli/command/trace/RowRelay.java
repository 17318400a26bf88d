package hpcbudget.cli.command.trace;

import hpcbudget.core.metering.rate.JobAttempt;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.ObjLongConsumer;

/** Passes a dump's rows to a consumer on another thread, in their order, while the next ones are read. */
final class RowRelay implements ObjLongConsumer<JobAttempt> {
    private static final int ROWS_IN_BATCH = 8192;

    private final ObjLongConsumer<JobAttempt> consumer;
    private JobAttempt[] jobs = new JobAttempt[ROWS_IN_BATCH];
    private long[] lines = new long[ROWS_IN_BATCH];
    private int size;
    private CompletableFuture<Void> passing = CompletableFuture.allOf();

    RowRelay(ObjLongConsumer<JobAttempt> consumer) {
        this.consumer = consumer;
    }

    @Override
    public void accept(JobAttempt job, long line) {
        jobs[size] = job;
        lines[size++] = line;
        if (size == ROWS_IN_BATCH) {
            awaitBatch();
            passing = CompletableFuture.runAsync(takeBatch());
        }
    }

    /** Returns once the consumer has had every row, or throws what it threw. */
    void finish() {
        awaitBatch();
        takeBatch().run();
    }

    private Runnable takeBatch() {
        JobAttempt[] batch = jobs;
        long[] itsLines = lines;
        int count = size;
        jobs = new JobAttempt[ROWS_IN_BATCH];
        lines = new long[ROWS_IN_BATCH];
        size = 0;
        return () -> {
            for (int row = 0; row < count; row++) {
                consumer.accept(batch[row], itsLines[row]);
            }
        };
    }

    private void awaitBatch() {
        try {
            passing.join();
        } catch (CompletionException e) {
            if (e.getCause() instanceof Error error) {
                throw error;
            }
            throw e.getCause() instanceof RuntimeException cause ? cause : e;
        }
    }
}
