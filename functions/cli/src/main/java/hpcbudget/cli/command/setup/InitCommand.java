package hpcbudget.cli.command.setup;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.api.SetupJson;
import hpcbudget.formats.input.ClasspathText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;

@Command(
        name = "init",
        description = "Write a commented configuration and budget sheet to start from.",
        footer = "%nExample: hpcbudget init")
public final class InitCommand implements Runnable {

    private final GlobalOptions global;

    public InitCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        Path yaml = global.configFile().toAbsolutePath();
        Path sheet = yaml.resolveSibling("budgets.csv");
        if (Files.exists(yaml)) {
            throw new BadInputException(yaml + ": it exists already; move it away, or name another file with --config");
        }
        List<String> written = new ArrayList<>();
        if (!Files.exists(sheet)) {
            written.add(write(sheet, "starter.csv"));
        }
        written.add(write(yaml, "starter.yaml"));
        global.print(
                new SetupJson.Init(written),
                () -> "Wrote " + String.join(" and ", written)
                        + ".\nEdit them, then run: hpcbudget config push --stack NAME");
    }

    private String write(Path file, String resource) {
        global.write(file, ClasspathText.text(InitCommand.class, resource));
        return file.normalize().toString();
    }
}
