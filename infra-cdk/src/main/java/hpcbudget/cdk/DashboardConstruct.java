package hpcbudget.cdk;

import java.util.stream.Stream;
import software.amazon.awscdk.services.cloudwatch.Dashboard;
import software.amazon.awscdk.services.cloudwatch.GraphWidget;
import software.amazon.awscdk.services.cloudwatch.IWidget;
import software.amazon.awscdk.services.cloudwatch.MetricOptions;
import software.constructs.Construct;

/** The CloudWatch dashboard. */
final class DashboardConstruct extends Construct {
    private final StackOptions options;

    DashboardConstruct(Construct scope, StackOptions options) {
        super(scope, "Overview");
        this.options = options;
        Dashboard dashboard = new Dashboard(this, "Dashboard");
        dashboard.addWidgets(
                graph("Cycles", "Sum", "Runs", "FailedRuns"),
                graph("What they did", "Sum", "SlurmChanges", "MailsSent"));
        dashboard.addWidgets(
                graph("Groups over budget", "Maximum", "GroupsOverBudget"),
                graph("Last week's unattributed cost, USD", "Maximum", "UnattributedUsd"));
        if (options.resize()) {
            dashboard.addWidgets(
                    graph(
                            "Workers and machines",
                            "Maximum",
                            "MaxWorkers",
                            "WorkersRequested",
                            "Machines",
                            "IdleMachines"),
                    graph("USD an hour", "Maximum", "UsdPerHour", "UsdPerHourAtCeiling"));
        }
    }

    private IWidget graph(String title, String statistic, String... metrics) {
        return GraphWidget.Builder.create()
                .title(title)
                .width(12)
                .left(Stream.of(metrics)
                        .map(name -> Alarms.hourly(options, name)
                                .with(MetricOptions.builder()
                                        .statistic(statistic)
                                        .build()))
                        .toList())
                .build();
    }
}
