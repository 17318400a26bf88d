package hpcbudget.core.policy.resize;

import static org.assertj.core.api.Assertions.assertThat;

import hpcbudget.core.cluster.ClusterId;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.Fleet;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.HeadNodeState;
import hpcbudget.core.cluster.Node;
import hpcbudget.core.cluster.ParallelCluster;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.SlurmConfig;
import hpcbudget.core.cluster.TimeRules;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.Mode;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Two partitions of machines with four CPUs, of which one machine is up and idle. */
class ResizeDecisionTest {
    private static final Instant NOW = Instant.parse("2025-03-10T12:00:00Z");
    private static final ResizeState OLD = ResizeState.fresh(NOW.minus(Duration.ofDays(1)));

    @Test
    void aJobThatItsOwnGroupHoldsBackTakesNoRoomFromOthersUnderAQuota() {
        ResizeState lowered =
                new ResizeState(NOW, NOW, NOW, false, new TreeMap<>(Map.of("p", 2L)), new TreeMap<>(), new TreeSet<>());
        QueuedJob small = job(2, 1, "Priority");

        assertThat(onJobs(decide(rules(16, Mode.ENFORCE), lowered, job(1, 8, "AssocGrpCpuLimit"), small)))
                .isEmpty();
        assertThat(onJobs(decide(rules(16, Mode.ENFORCE), lowered, job(1, 8, "Resources"), small)))
                .containsExactly("HOLD 2");
    }

    @Test
    void theClusterClosesNeitherWhileObservedNorWhileAJobWaitsForItsTime() {
        assertThat(decide(rules(16, Mode.ENFORCE), OLD).state().closed()).isTrue();
        assertThat(decide(rules(16, Mode.ENFORCE), OLD, job(1, 1, "BeginTime"))
                        .state()
                        .closed())
                .isFalse();
        assertThat(decide(
                                rules(16, Mode.ENFORCE),
                                decide(rules(16, Mode.OBSERVE), OLD).state())
                        .state()
                        .closed())
                .isFalse();
    }

    @Test
    void aJobThatTheCeilingSetAsideIsLetInWhenTheCeilingGoesButSomeoneElsesHoldOnItStays() {
        QueuedJob wide = job(1, 20, "BadConstraints");
        ResizeDecision enforcing = decide(rules(16, Mode.ENFORCE), OLD, wide);

        assertThat(onJobs(enforcing)).isEmpty();
        assertThat(onJobs(decide(rules(16, Mode.OBSERVE), enforcing.state(), wide)))
                .containsExactly("RELEASE 1");
        assertThat(onJobs(ResizeDecision.ended(enforcing.state(), cluster(wide), NOW)))
                .containsExactly("RELEASE 1");
        assertThat(onJobs(decide(rules(16, Mode.OBSERVE), enforcing.state(), job(1, 20, "JobHeldAdmin"))))
                .isEmpty();
        assertThat(onJobs(decide(rules(16, Mode.OBSERVE), OLD, wide))).isEmpty();
    }

    @Test
    void aRefusedCeilingStopsNoShrinkingAndOneOfZeroIsPointedOut() {
        assertThat(decide(rules(18, Mode.ENFORCE), OLD).actions()).containsExactly(new HeadNodeAction.PowerDown("n1"));
        assertThat(decide(rules(0, Mode.ENFORCE), OLD).problems())
                .extracting(Problem::key)
                .contains("resize/zero");
    }

    private static ResizeDecision decide(ResizeRules rules, ResizeState state, QueuedJob... queue) {
        return ResizeDecision.decide(rules, state, cluster(queue), Map.of(), NOW);
    }

    private static List<String> onJobs(ResizeDecision resizing) {
        return resizing.actions().stream()
                .flatMap(action -> action instanceof HeadNodeAction.OnWaitingJob on
                        ? Stream.of(on.action() + " " + on.job().id())
                        : Stream.empty())
                .toList();
    }

    private static ResizeRules rules(int workers, Mode mode) {
        return new ResizeRules(
                mode,
                List.of("p", "q"),
                OptionalInt.of(workers),
                Optional.empty(),
                OptionalInt.empty(),
                ResizeRules.DEFAULT_IDLE,
                false,
                Optional.of(Duration.ofHours(1)),
                Optional.empty());
    }

    private static QueuedJob job(long id, long cpus, String reason) {
        return new QueuedJob(
                id,
                Long.toString(id),
                Instant.EPOCH,
                "geo",
                "lee",
                "normal",
                true,
                Instant.EPOCH,
                OptionalLong.of(60),
                cpus,
                0,
                cpus,
                1,
                false,
                List.of("p"),
                reason);
    }

    private static ClusterSnapshot cluster(QueuedJob... queue) {
        Fleet.NodeState idle =
                new Fleet.NodeState(new Node("n1", 4, 4, 0, 0, List.of(), List.of("p")), true, 0, true, Instant.EPOCH);
        Fleet fleet = new Fleet(
                Map.of("p", new Fleet.Queue("UP", 4), "q", new Fleet.Queue("UP", 4)), List.of(idle), List.of(), 0);
        return new ClusterSnapshot(
                new SlurmConfig(
                        new ClusterId("lab"), new ParallelCluster(), "", Set.of(), Set.of(), Set.of(), Set.of()),
                Map.of(),
                Map.of(),
                List.of(),
                List.of(),
                List.of(queue),
                Map.of(),
                fleet,
                Optional.empty(),
                HeadNodeState.UNTOUCHED,
                TimeRules.PLAIN,
                ClusterSnapshot.Reading.NONE);
    }
}
