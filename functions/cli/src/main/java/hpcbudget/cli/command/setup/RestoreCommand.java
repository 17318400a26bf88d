package hpcbudget.cli.command.setup;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.Text;
import hpcbudget.formats.store.StoreArchive;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Fill a new store from an export.",
        footer = "%nExample: hpcbudget restore store.jsonl.gz --stack hpcbudget-lab")
public final class RestoreCommand implements Runnable {
    record Report(long records) {}

    @Parameters(paramLabel = "FILE", description = "What export wrote.")
    private Path file = Path.of("");

    private final GlobalOptions common;

    public RestoreCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public void run() {
        try (Installation site = common.site()) {
            long records = StoreArchive.restore(site.store(), common.resolve(file));
            common.print(new Report(records), () -> "Restored " + Text.count(records, "record") + ".");
        }
    }
}
