package hpcbudget.cli.command.setup;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.api.SetupJson;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Copy the whole store to one file.",
        footer = "%nExample: hpcbudget export store.jsonl.gz --stack hpcbudget-lab")
public final class ExportCommand implements Runnable {

    @Parameters(paramLabel = "FILE", description = "The file to write.")
    private Path file = Path.of("");

    private final GlobalOptions global;

    public ExportCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        if (Files.exists(global.resolve(file)) && !file.toString().endsWith(".gz")) {
            throw new BadInputException(file + ": it is there already, and only a .gz file is replaced; name another");
        }
        try (Installation site = global.site()) {
            global.write(file, out -> site.export(out));
            global.print(new SetupJson.File(file.toString()), () -> "Wrote " + file + ".");
        }
    }
}
