package hpcbudget.cli.command.setup;

import hpcbudget.cli.demo.Demo;
import hpcbudget.cli.demo.DemoPeople;
import hpcbudget.cli.site.Serving;
import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.Printer;
import hpcbudget.cli.terminal.StatusText;
import hpcbudget.core.common.Text;
import hpcbudget.formats.api.SetupJson;
import hpcbudget.formats.api.StatusJson;
import hpcbudget.formats.config.Configuration;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.Optional;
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

    @Option(
            names = "--serve",
            description = "Then serve its portal on loopback, with a choice of person in place of signing in.")
    private boolean serve;

    @Option(names = "--port", description = "With --serve. Default: 8080.")
    private int port = Serving.USUAL_PORT;

    private final GlobalOptions global;

    public DemoCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public Integer call() {
        Path folder = global.files().resolve(out);
        InetSocketAddress loopback = Serving.address("127.0.0.1", port);
        Demo demo = new Demo(folder, global.console().clock());
        Demo.Result result = demo.run(global.printer()::note);
        global.printer()
                .print(
                        new SetupJson.Demo(folder.toString(), result.mails(), StatusJson.of(result.last())),
                        () -> StatusText.of(result.last()) + "\n\n"
                                + "Mails:    " + out.resolve("outbox") + " (" + result.mails()
                                + ", each as .eml and as .html)\n"
                                + "History:  " + out.resolve("hpcbudget-data/history") + "\n"
                                + "Report:   " + out.resolve("hpcbudget-data/report/index.html") + "\n"
                                + "Try:      hpcbudget status climate --config "
                                + Text.shellWord(
                                        out.resolve(Configuration.FILE_NAME).toString()));
        if (serve) {
            Serving.untilStopped(
                    demo.afterwards(), loopback, Optional.empty(), origin -> DemoPeople.CHOICE, global.printer()::note);
        }
        return Printer.exitStatus(result.last());
    }
}
