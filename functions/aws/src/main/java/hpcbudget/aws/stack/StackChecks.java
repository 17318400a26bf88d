package hpcbudget.aws.stack;

import hpcbudget.aws.doctor.HeadNodeChecks;
import hpcbudget.aws.doctor.RecipientChecks;
import hpcbudget.aws.doctor.SenderChecks;
import hpcbudget.aws.headnode.HeadNodeFinder;
import hpcbudget.core.app.doctor.Check;
import hpcbudget.core.common.Problem;
import hpcbudget.core.group.GroupDirectory;
import hpcbudget.core.report.mail.MailRules;
import hpcbudget.formats.config.AdapterConfig;
import hpcbudget.formats.config.Configuration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Whether a stack, and the account around it, are set up for what a configuration asks. */
record StackChecks(StackPorts stack, Configuration configuration) {
    /** The rules are made at synthesis, which cannot see the configuration. */
    List<Problem> missingRules() {
        List<Problem> problems = new ArrayList<>();
        if (!stack.deployment().resizes()
                && configuration.settings().clusters().stream()
                        .anyMatch(cluster -> cluster.resize().isPresent())) {
            problems.add(
                    Problem.warning(
                            "resize/rule",
                            "The stack has no five-minute rule",
                            "Idle machines and quota errors are looked at only once an hour. Deploy the stack again with -c resize=true."));
        }
        problems.addAll(missingEvents());
        return problems;
    }

    /** What {@code doctor} checks in a stack beyond what it checks anywhere. */
    List<Check> examine(LocalDate today) {
        List<Check> checks = new ArrayList<>(stack.billing(configuration).checks(today));
        configuration
                .settings()
                .mail()
                .ifPresent(mail ->
                        checks.addAll(mailChecks(mail, configuration.settings().directory(today))));
        if (configuration.adapters().ec2Machines().isPresent()) {
            checks.add(new Check("EC2's events reach the meter", missingEvents()));
        }
        for (AdapterConfig.Connection cluster : configuration.adapters().clusters()) {
            if (cluster.transport() == AdapterConfig.Transport.SSM) {
                stack.deployment()
                        .addressOf(cluster)
                        .map(address -> new HeadNodeFinder(stack.clients(), address))
                        .ifPresent(finder -> checks.add(HeadNodeChecks.isInSsm(finder, cluster.name())));
            }
        }
        return checks;
    }

    private List<Problem> missingEvents() {
        if (stack.deployment().meters()
                || configuration.adapters().ec2Machines().isEmpty()) {
            return List.of();
        }
        return List.of(
                Problem.warning(
                        "meter/rule",
                        "The stack gets no events from EC2",
                        "Machines are looked at only once an hour, so a short one may be missed, or get only Slurm's rough times. Deploy the stack again with -c meter=true."));
    }

    private List<Check> mailChecks(MailRules mail, GroupDirectory groups) {
        RecipientChecks recipients = new RecipientChecks(stack.ses());
        List<Check> checks = new ArrayList<>(new SenderChecks(stack.ses(), mail.from())
                .examine(stack.deployment().sender()));
        checks.add(recipients.outOfSandbox());
        checks.add(recipients.noneIsSuppressed(Stream.concat(
                        Stream.of(mail.admin()), groups.groups().stream().flatMap(group -> group.owners().stream()))
                .toList()));
        return checks;
    }
}
