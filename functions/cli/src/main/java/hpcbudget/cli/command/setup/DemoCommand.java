package hpcbudget.cli.command.setup;

import hpcbudget.cli.demo.Demo;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.StatusText;
import hpcbudget.core.common.Text;
import hpcbudget.formats.api.SetupJson;
import hpcbudget.formats.api.StatusJson;
import hpcbudget.formats.config.Configuration;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

@Command(
        name = "demo",
        description = "Run the real cycle over eight weeks of an invented site. It needs no AWS and no Slurm.",
        footer = "%nExample: hpcbudget demo --out demo")
public final class DemoCommand implements Callable<Integer> {

    @Option(names = "--out", paramLabel = "DIR", description = "Where to leave the mails and history. Default: demo.")
    private Path out = Path.of("demo");

    private final GlobalOptions global;

    public DemoCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public Integer call() {
        Path folder = global.resolve(out);
        Demo.Result result = new Demo(folder, global.console().clock()).run(global::note);
        global.print(
                new SetupJson.Demo(folder.toString(), result.mails(), StatusJson.of(result.last())),
                () -> StatusText.of(result.last()) + "\n\n"
                        + "Mails:    " + out.resolve("outbox") + " (" + result.mails()
                        + ", each as .eml and as .html)\n"
                        + "History:  " + out.resolve("hpcbudget-data/history") + "\n"
                        + "Report:   " + out.resolve("hpcbudget-data/report/index.html") + "\n"
                        + "Try:      hpcbudget status climate --config "
                        + Text.shellWord(out.resolve(Configuration.FILE_NAME).toString()));
        return result.last().failed() ? GlobalOptions.FAILED : GlobalOptions.DONE;
    }
}
