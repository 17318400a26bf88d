package hpcbudget.tests.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.cli.command.Commands;
import hpcbudget.cli.site.LocalInstallation;
import hpcbudget.cli.terminal.Console;
import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.api.FunctionReply;
import hpcbudget.formats.json.Json;
import hpcbudget.tests.lab.Shell;
import java.io.InputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Path;
import java.time.InstantSource;
import java.time.YearMonth;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** The only class of the golden tests that names the product's own classes. */
record Product(Path folder, Map<String, String> environment, InstantSource clock) {
    Shell.Result run(InputStream in, String... arguments) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        int status = Commands.execute(
                new Console(in, new PrintWriter(out), new PrintWriter(err), folder, environment, clock), arguments);
        return new Shell.Result(status, out.toString(), err.toString());
    }

    /** By action, the function's reply, written as the handler writes it but filled by a local site. */
    Map<String, String> replies(YearMonth month) {
        Map<String, FunctionReply> replies = new LinkedHashMap<>();
        try (LocalInstallation site = new LocalInstallation(folder.resolve("hpcbudget.yaml"), environment, clock)) {
            replies.put("dry run", FunctionReply.of(site.run(Optional.empty(), true)));
            replies.put("run", FunctionReply.of(site.run(Optional.empty(), false)));
            replies.put("doctor", FunctionReply.of(site.examine()));
            replies.put("draft rates", FunctionReply.of(site.draftRates()));
            replies.put("chargeback", FunctionReply.of(site.chargeback(month, Optional.empty())));
            replies.put("bad input", FunctionReply.of(new BadInputException("the event names no month")));
        }
        Map<String, String> json = new LinkedHashMap<>();
        replies.forEach((action, reply) -> json.put(action, new String(Json.bytes(reply), UTF_8)));
        return json;
    }
}
