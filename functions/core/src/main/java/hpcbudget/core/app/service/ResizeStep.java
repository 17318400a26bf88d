package hpcbudget.core.app.service;

import hpcbudget.core.app.Settings;
import hpcbudget.core.app.repository.Repositories;
import hpcbudget.core.cluster.ClusterSize;
import hpcbudget.core.cluster.ClusterSnapshot;
import hpcbudget.core.cluster.HeadNodeAction;
import hpcbudget.core.cluster.QueuedJob;
import hpcbudget.core.cluster.reconcile.LimitSource;
import hpcbudget.core.cluster.reconcile.Proposal;
import hpcbudget.core.common.DateRange;
import hpcbudget.core.common.EmailAddress;
import hpcbudget.core.common.Money;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.metering.rate.InstanceCatalogue;
import hpcbudget.core.metering.rate.PriceCache;
import hpcbudget.core.policy.PolicyInputs;
import hpcbudget.core.policy.resize.ResizeDecision;
import hpcbudget.core.policy.resize.ResizeRules;
import hpcbudget.core.policy.resize.ResizeState;
import hpcbudget.core.report.mail.EmailSection;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.core.report.mail.Notice;
import hpcbudget.core.report.status.HeldJobs;
import hpcbudget.core.report.view.CeilingHoldReasons;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Resizing's part in a cycle. Unlike a budget it has a memory, which is committed before anything is done about it. */
public record ResizeStep(Optional<ResizeDecision> resizing, List<Proposal> proposals, Optional<ClusterSize> size) {
    public static ResizeStep take(
            Settings settings,
            Repositories store,
            InstanceCatalogue catalogue,
            PolicyInputs inputs,
            List<Proposal> last) {
        Optional<ResizeDecision> resizing = decide(settings, store, catalogue, inputs.cluster(), inputs.now());
        return new ResizeStep(resizing, proposals(settings, resizing, last), size(settings, resizing));
    }

    public List<HeadNodeAction> actions() {
        return resizing.map(ResizeDecision::actions).orElse(List.of());
    }

    /** Tells the people behind each job that cannot fit the cluster. */
    public List<Notice> notices(MailRules rules, GroupDirectory directory) {
        return resizing.stream()
                .flatMap(decision -> decision.stopped().stream())
                .flatMap(each -> aboutJob(each, rules, directory).stream())
                .toList();
    }

    /** Why resizing holds a job back, if it does. */
    public Optional<HeldJobs.Waiting> explain(QueuedJob job, ClusterSnapshot cluster) {
        return resizing.flatMap(decision -> CeilingHoldReasons.of(job, cluster, decision));
    }

    public List<Problem> problems() {
        return resizing.map(ResizeDecision::problems).orElse(List.of());
    }

    /** Nothing if the cluster is not in view, or resizing has nothing to do with it. */
    private static Optional<ResizeDecision> decide(
            Settings settings,
            Repositories store,
            InstanceCatalogue catalogue,
            Optional<ClusterSnapshot> cluster,
            Instant now) {
        Optional<ResizeState> stored = store.resize().read();
        if (cluster.isEmpty() || (settings.resize().isEmpty() && stored.isEmpty())) {
            return Optional.empty();
        }
        ResizeState before = stored.orElse(ResizeState.fresh(now));
        ResizeDecision resizing = settings.resize()
                .map(rules -> ResizeDecision.decide(
                        rules,
                        before,
                        cluster.get(),
                        prices(
                                rules,
                                cluster.get(),
                                new PriceCache(store.prices(), catalogue, settings.corePrice(), DateRange.dayOf(now))),
                        now))
                .orElseGet(() -> ResizeDecision.ended(before, cluster.get(), now));
        if (settings.resize().isEmpty() && resizing.state().held().isEmpty()) {
            store.resize().forget();
        } else {
            store.resize().save(resizing.state());
        }
        return Optional.of(resizing);
    }

    /** Without a view of the ceiling, the last one stands. */
    private static List<Proposal> proposals(Settings settings, Optional<ResizeDecision> resizing, List<Proposal> last) {
        return resizing.filter(decided -> decided.size().isPresent())
                .map(ResizeDecision::proposals)
                .orElseGet(() -> settings.resize().stream()
                        .flatMap(rules -> last.stream()
                                .filter(proposal -> proposal.source().equals(LimitSource.RESIZE))
                                .map(proposal -> proposal.in(rules.mode())))
                        .toList());
    }

    /** With no cluster, what the configuration alone says. */
    private static Optional<ClusterSize> size(Settings settings, Optional<ResizeDecision> resizing) {
        return resizing.map(ResizeDecision::size)
                .orElseGet(() -> settings.resize()
                        .filter(rules -> rules.maxWorkers().isPresent()
                                && rules.workersPerMachine().isPresent())
                        .map(rules -> new ClusterSize(
                                rules.maxWorkers().getAsInt(),
                                0,
                                rules.maxWorkers().getAsInt()
                                                / rules.workersPerMachine().getAsInt()
                                        + 1L,
                                1,
                                0,
                                null,
                                null,
                                new TreeMap<>(),
                                false)));
    }

    private static Map<String, Money> prices(ResizeRules rules, ClusterSnapshot cluster, PriceCache cache) {
        Map<String, Money> hourly = new HashMap<>();
        cluster.fleet()
                .in(rules.partitions())
                .forEach(machine -> machine.node()
                        .instanceType()
                        .ifPresent(type -> cache.hourly(type).ifPresent(price -> hourly.put(type, price))));
        return hourly;
    }

    private static List<Notice> aboutJob(ResizeDecision.Stopped each, MailRules rules, GroupDirectory directory) {
        String subject = "Job " + each.job().id() + " cannot fit the cluster";
        Stream<EmailAddress> owners =
                directory.withAccount(each.job().account()).stream().flatMap(group -> rules.recipients(group).stream());
        return Stream.concat(owners, rules.addressOf(each.job().user()).stream())
                .distinct()
                .map(owner -> new Notice(
                        Notice.Kind.ALERT,
                        "job/" + each.job().id() + "/" + each.job().submit(),
                        owner,
                        subject,
                        List.of(EmailSection.of(subject, true, each.why()))))
                .toList();
    }
}
