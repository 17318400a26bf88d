package hpcbudget.cli.replay;

import java.util.Arrays;
import java.util.function.IntToLongFunction;
import java.util.stream.Stream;

/**
 * The waiting jobs of one account, which can give the oldest that fits. A starved group's queue runs to tens of
 * thousands, so each of a job's weights is kept in a tree of minimums rather than scanned.
 */
final class WaitingJobs {
    private final int leaves;
    private final long[][] least;

    WaitingJobs(int capacity, int weights) {
        this.leaves = Integer.highestOneBit(Math.max(1, capacity) * 2 - 1);
        this.least = new long[weights][2 * leaves];
        Stream.of(least).forEach(tree -> Arrays.fill(tree, Long.MAX_VALUE));
    }

    /** Jobs are numbered by age. */
    void add(int job, IntToLongFunction weight) {
        for (int kind = 0; kind < least.length; kind++) {
            long[] tree = least[kind];
            tree[leaves + job] = weight.applyAsLong(kind);
            for (int node = (leaves + job) / 2; node > 0; node /= 2) {
                tree[node] = Math.min(tree[2 * node], tree[2 * node + 1]);
            }
        }
    }

    /** Takes out the oldest job that fits the room in every weight; -1 if none does. */
    int takeOldest(long[] room) {
        int job = find(1, room);
        if (job >= 0) {
            add(job, kind -> Long.MAX_VALUE);
        }
        return job;
    }

    private int find(int node, long[] room) {
        for (int kind = 0; kind < least.length; kind++) {
            if (least[kind][node] == Long.MAX_VALUE || least[kind][node] > room[kind]) {
                return -1;
            }
        }
        if (node >= leaves) {
            return node - leaves;
        }
        int older = find(2 * node, room);
        return older >= 0 ? older : find(2 * node + 1, room);
    }
}
