package hpcbudget.core.cycle;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.Errand;
import hpcbudget.core.cluster.Snapshot;
import hpcbudget.core.status.Queues;
import java.util.List;
import java.util.Map;

/** Keeps one sentence on each job that our limits hold back, and takes it off afterwards. */
final class JobComments {
    /** Each takes two calls to Slurm, so a long queue is worked through over several cycles. */
    private static final int MAX_PER_CYCLE = 300;

    private static final int MAX_LENGTH = 400;

    private JobComments() {}

    static List<Errand> errands(Snapshot cluster, Queues queues) {
        Map<Long, String> wanted = queues.waiting().stream()
                .collect(toMap(Queues.Waiting::id, job -> plain(job.sentence()), (one, other) -> one));
        return cluster.queue().stream()
                .filter(job -> {
                    String now = cluster.comments().getOrDefault(job.id(), "");
                    String text = wanted.get(job.id());
                    return now.isEmpty()
                            ? text != null
                            : now.startsWith(Errand.Comment.MARK) && !now.equals(Errand.Comment.MARK + text);
                })
                .limit(MAX_PER_CYCLE)
                .<Errand>map(job -> new Errand.Comment(job, wanted.getOrDefault(job.id(), "")))
                .toList();
    }

    /** As the head node will take it, so that what is read back compares equal. */
    private static String plain(String sentence) {
        return sentence.substring(0, Math.min(sentence.length(), MAX_LENGTH))
                .replaceAll("[^ -~]", "?")
                .replaceAll(" +", " ")
                .strip();
    }
}
