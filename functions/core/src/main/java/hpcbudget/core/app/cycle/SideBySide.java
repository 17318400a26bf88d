package hpcbudget.core.app.cycle;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Function;

/** Does the same work for several clusters at once, since most of it is waiting for their head nodes. */
record SideBySide(Executor executor) {
    /** The results, in order. After a failure nothing more is begun, and it is thrown once all that had begun has ended. */
    <T, R> List<R> map(List<T> items, Function<T, R> work) {
        if (items.size() == 1) {
            return List.of(work.apply(items.get(0)));
        }
        List<CompletableFuture<R>> begun = new ArrayList<>();
        for (T item : items) {
            if (begun.stream().noneMatch(CompletableFuture::isCompletedExceptionally)) {
                begun.add(CompletableFuture.supplyAsync(() -> work.apply(item), executor));
            }
        }
        try {
            CompletableFuture.allOf(begun.toArray(CompletableFuture[]::new)).join();
        } catch (CompletionException failure) {
            if (failure.getCause() instanceof Error error) {
                throw error;
            }
            throw failure.getCause() instanceof RuntimeException cause ? cause : failure;
        }
        return begun.stream().map(CompletableFuture::join).toList();
    }

    <T> void each(List<T> items, Consumer<T> work) {
        map(items, item -> {
            work.accept(item);
            return item;
        });
    }
}
