package hpcbudget.cli.command.setup;

import hpcbudget.cli.site.ConfigFile;
import hpcbudget.cli.site.StackInstallation;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.app.Settings;
import hpcbudget.core.common.Text;
import hpcbudget.formats.api.SetupJson;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.config.ConfigurationFiles;
import picocli.CommandLine.Command;

@Command(name = "config", description = "Check the configuration, or send it to a stack.")
public final class ConfigCommand {

    private final GlobalOptions global;

    public ConfigCommand(GlobalOptions global) {
        this.global = global;
    }

    @Command(
            name = "check",
            description = "Check the configuration and budget sheet as a stack would read them.",
            footer = "%nExample: hpcbudget config check")
    void check() {
        report(read().configuration(), false, "It is valid for a stack");
    }

    @Command(
            name = "push",
            description = "Check the configuration and budget sheet, and upload them. That starts a run.",
            footer = "%nExample: hpcbudget config push --stack hpcbudget-lab")
    void push() {
        ConfigurationFiles.Checked checked = read();
        StackInstallation stack = global.stackSite();
        stack.bucketConfiguration().push(checked, stack.caller());
        report(checked.configuration(), true, "Pushed, which starts a run");
    }

    @Command(
            name = "schema",
            description = "Print the configuration's JSON Schema.",
            footer = "%nExample: hpcbudget config schema > hpcbudget.schema.json")
    void schema() {
        global.console().out().print(Configuration.schema());
    }

    private ConfigurationFiles.Checked read() {
        return new ConfigFile(global.configFile()).checkForStack();
    }

    private void report(Configuration configuration, boolean pushed, String outcome) {
        Settings settings = configuration.settings();
        SetupJson.Config report = new SetupJson.Config(
                settings.directory(global.today()).groups().size(), Text.word(settings.mode()), pushed);
        global.printer()
                .print(
                        report,
                        () -> outcome + ": " + Text.count(report.groups(), "group") + ", mode " + report.mode() + ".");
        global.printer().report(configuration.warnings());
    }
}
