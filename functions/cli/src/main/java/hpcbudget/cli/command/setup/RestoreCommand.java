package hpcbudget.cli.command.setup;

import hpcbudget.cli.site.Installation;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.core.common.Text;
import hpcbudget.formats.api.SetupJson;
import java.nio.file.Path;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "restore",
        description = "Fill a new store from an export.",
        footer = "%nExample: hpcbudget restore store.jsonl.gz --stack hpcbudget-lab")
public final class RestoreCommand implements Runnable {

    @Parameters(paramLabel = "FILE", description = "What export wrote.")
    private Path file = Path.of("");

    private final GlobalOptions global;

    public RestoreCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        try (Installation site = global.site()) {
            long records = site.restore(global.files().resolve(file));
            global.printer()
                    .print(new SetupJson.Restore(records), () -> "Restored " + Text.count(records, "record") + ".");
        }
    }
}
