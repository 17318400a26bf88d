package hpcbudget.cli.command.setup;

import hpcbudget.cli.demo.Demo;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.StatusText;
import hpcbudget.core.common.Text;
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
    record Report(String folder, int mails, StatusJson status) {}

    @Option(names = "--out", paramLabel = "DIR", description = "Where to leave the mails and history. Default: demo.")
    private Path out = Path.of("demo");

    private final GlobalOptions common;

    public DemoCommand(GlobalOptions common) {
        this.common = common;
    }

    @Override
    public Integer call() {
        Path folder = common.resolve(out);
        Demo.Result result = new Demo(folder, common.console().clock()).run(common::note);
        common.print(
                new Report(folder.toString(), result.mails(), StatusJson.of(result.last())),
                () -> StatusText.of(result.last(), false) + "\n\n"
                        + "Mails:    " + out.resolve("outbox") + " (" + result.mails()
                        + ", each as .eml and as .html)\n"
                        + "History:  " + out.resolve("hpcbudget-data/history") + "\n"
                        + "Report:   " + out.resolve("hpcbudget-data/report/index.html") + "\n"
                        + "Try:      hpcbudget status climate --config "
                        + Text.shellWord(out.resolve(Configuration.FILE_NAME).toString()));
        return result.last().failed() ? GlobalOptions.FAILED : GlobalOptions.DONE;
    }
}
