package hpcbudget.cli.replay;

import hpcbudget.cli.terminal.Console;
import hpcbudget.cli.terminal.Progress;
import hpcbudget.cli.terminal.TextTable;
import hpcbudget.core.app.Settings;
import hpcbudget.core.common.LabelledValue;
import hpcbudget.core.common.Text;
import hpcbudget.formats.api.ReplayJson;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;

/** What several policies made of one scenario. */
public record Comparison(Scenario scenario, List<Outcome> outcomes) {
    /** Without weights, Slurm is supposed to have no billing weights that match the rates. */
    public static Comparison of(
            Scenario scenario, Settings settings, Stream<ReplayPolicy> policies, boolean weights, Console console) {
        return new Comparison(
                scenario,
                policies.map(policy -> {
                            Progress progress = new Progress("Replaying " + Text.word(policy), console);
                            return new Simulation(scenario, settings, policy, weights)
                                    .run(week ->
                                            progress.report(() -> "week " + (week + 1) + " of " + scenario.weeks()));
                        })
                        .toList());
    }

    /** One sentence on what was replayed, which says where the budgets came from. */
    public String basis(String budgets) {
        OptionalInt machineCores = scenario.machineCores();
        return Text.count(scenario.members().size(), "group") + " over " + Text.count(scenario.weeks(), "week")
                + ", with " + budgets + " and cores at " + scenario.realPrice().inFull() + " a week"
                + (machineCores.isEmpty()
                        ? "."
                        : ", on machines of " + Text.count(machineCores.getAsInt(), "core") + " that are billed whole.")
                + (scenario.leftOut() == 0
                        ? ""
                        : " Left out, with too small a budget or none: " + scenario.leftOut() + ".");
    }

    public ReplayJson.Policies figures() {
        return new ReplayJson.Policies(
                scenario.weeks(),
                scenario.leftOut(),
                outcomes.stream().map(Outcome::figures).toList());
    }

    public TextTable table() {
        List<ReplayJson.Figures> policies = figures().policies();
        TextTable table = new TextTable(Stream.concat(
                        Stream.of("Policy"), policies.get(0).labelled().stream().map(LabelledValue::label))
                .toList());
        policies.forEach(policy -> table.add(Stream.concat(
                        Stream.of(policy.name()), policy.labelled().stream().map(LabelledValue::value))
                .toArray()));
        return table;
    }
}
