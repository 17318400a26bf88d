package hpcbudget.core.report.status;

import static java.util.stream.Collectors.toMap;

import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.HeadNodeAction;
import java.util.List;
import java.util.Map;

/** Keeps one sentence on each job that our limits hold back, and takes it off afterwards. */
public final class JobComments {
    /** Each takes two calls to Slurm, so a long queue is worked through over several cycles. */
    private static final int MAX_PER_CYCLE = 300;

    private static final int MAX_LENGTH = 400;

    private JobComments() {}

    public static List<HeadNodeAction> actions(ClusterSnapshot cluster, HeldJobs queues) {
        Map<Long, String> wanted = queues.waiting().stream()
                .collect(toMap(HeldJobs.Waiting::id, job -> plain(job.sentence()), (one, other) -> one));
        return cluster.queue().stream()
                .filter(job -> {
                    String now = cluster.comments().getOrDefault(job.id(), "");
                    String text = wanted.get(job.id());
                    return now.isEmpty()
                            ? text != null
                            : now.startsWith(HeadNodeAction.Comment.MARK)
                                    && !now.equals(HeadNodeAction.Comment.MARK + text);
                })
                .limit(MAX_PER_CYCLE)
                .<HeadNodeAction>map(job -> new HeadNodeAction.Comment(job, wanted.getOrDefault(job.id(), "")))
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
