package hpcbudget.cli.command.setup;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.store.StoreArchive;
import java.nio.file.Files;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "export",
        description = "Copy the whole store to one file.",
        footer = "%nExample: hpcbudget export store.jsonl.gz --stack hpcbudget-lab")
public final class ExportCommand implements Runnable {
    record Report(String file) {}

    @Parameters(paramLabel = "FILE", description = "The file to write.")
    private Path file = Path.of("");

    private final GlobalOptions common;

    public ExportCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public void run() {
        if (Files.exists(common.resolve(file)) && !file.toString().endsWith(".gz")) {
            throw new BadInputException(file + ": it is there already, and only a .gz file is replaced; name another");
        }
        try (Installation site = common.site()) {
            common.write(file, out -> StoreArchive.export(site.store(), out));
            common.print(new Report(file.toString()), () -> "Wrote " + file + ".");
        }
    }
}
