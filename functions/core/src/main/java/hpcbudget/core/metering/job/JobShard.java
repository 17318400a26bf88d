package hpcbudget.core.metering.job;

import hpcbudget.core.common.ClusterKey;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.metering.rate.JobAttempt;
import hpcbudget.core.metering.rate.NodeType;
import java.time.LocalDate;
import java.util.List;
import java.util.SortedSet;

/**
 * One stored piece of a day's attempts. New ones go to the open shard. Those that have ended move on in batches to closed shards,
 * so that a few long jobs do not make every cycle rewrite the rest. Each attempt is in exactly one shard.
 *
 * @param number 0 for the open shard
 */
public record JobShard(LocalDate day, int number) {
    /** The keys in each closed shard of a day, from shard 1 on. */
    public record Contents(List<List<JobAttempt.Key>> closed) {}

    /** The days on which a shard's jobs ran, which says whether a question needs to open it. */
    public record Span(DateRange days) {}

    /** The partitions of a shard's jobs that have no rate, and the rates under which that was found. */
    public record Unpriced(SortedSet<String> partitions, List<NodeType> rates) {}

    static JobShard named(String name) {
        String[] words = ClusterKey.stripped(name).split("/", 2);
        return new JobShard(LocalDate.parse(words[0]), words.length == 1 ? 0 : Integer.parseInt(words[1]));
    }

    String name() {
        return number == 0 ? day.toString() : day + "/" + number;
    }
}
