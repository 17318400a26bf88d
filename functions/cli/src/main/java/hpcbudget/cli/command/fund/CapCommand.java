package hpcbudget.cli.command.fund;

import hpcbudget.cli.terminal.GlobalOptions;
import hpcbudget.cli.terminal.ReasonOption;
import hpcbudget.core.app.service.CapService;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Money;
import hpcbudget.formats.api.FundJson;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "cap",
        description = "Cap what one member of a group spends. It replaces their last cap.",
        footer = "%nExample: hpcbudget cap geo ben --usd 500 --reason \"summer project\"")
public final class CapCommand implements Runnable {
    @Parameters(index = "0", paramLabel = "GROUP", description = "The group.")
    private String group = "";

    @Parameters(index = "1", paramLabel = "USER", description = "The member's login name.")
    private String user = "";

    @Option(names = "--usd", paramLabel = "N", description = "The most that they may spend.")
    private @Nullable Money usd;

    @Option(
            names = "--from",
            paramLabel = "DATE",
            description = "The first day whose cost counts. Default: that of their last cap, or else today.")
    private @Nullable LocalDate from;

    @Option(names = "--lift", description = "Take their cap away.")
    private boolean lift;

    @Mixin
    private ReasonOption reason = new ReasonOption();

    private final GlobalOptions global;

    public CapCommand(GlobalOptions global) {
        this.global = global;
    }

    @Override
    public void run() {
        if (lift == (usd != null)) {
            throw new BadInputException("give either --usd with the cap, or --lift");
        }
        CapService.Request request = new CapService.Request(
                group, user, Optional.ofNullable(usd), Optional.ofNullable(from), reason.value(), global.at(false));
        CapService.Result result = global.ask(CapService::new, service -> service.cap(request));
        global.printer()
                .print(
                        FundJson.Cap.of(result),
                        () -> result.recorded()
                                ? "Recorded: " + result.cap().request() + "."
                                : "There is no need to " + result.cap().request() + ", so nothing is recorded.");
        global.printer().report(result.applied().failures());
        result.applied()
                .delay()
                .ifPresent(why -> global.printer()
                        .note("warning: the cap is recorded, and takes effect with the next cycle. " + why));
    }
}
