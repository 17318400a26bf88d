package hpcbudget.cli.command.setup;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.api.SetupJson;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Copy the whole store to one file.",
        footer = "%nExample: hpcbudget export store.jsonl.gz --stack hpcbudget-lab")
public final class ExportCommand implements Runnable {

    @Parameters(paramLabel = "FILE", description = "The file to write.")
    private Path file = Path.of("");

    @Option(
            names = "--table",
            paramLabel = "NAME",
            description = "With --stack, a table from point-in-time recovery to read in place of the stack's.")
    private @Nullable String table;

    private final GlobalOptions global;

    public ExportCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        if (Files.exists(global.files().resolve(file)) && !file.toString().endsWith(".gz")) {
            throw new BadInputException(file + ": it is there already, and only a .gz file is replaced; name another");
        }
        try (Installation site =
                table == null ? global.site() : global.stackSite().withTable(table)) {
            global.files().write(file, out -> site.export(out));
            global.printer().print(new SetupJson.File(file.toString()), () -> "Wrote " + file + ".");
        }
    }
}
