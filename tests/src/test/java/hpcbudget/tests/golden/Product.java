package hpcbudget.tests.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import hpcbudget.aws.stack.Reply;
import hpcbudget.cli.command.Commands;
import hpcbudget.cli.command.Console;
import hpcbudget.cli.site.LocalSite;
import hpcbudget.formats.stored.Json;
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
        Map<String, Reply> replies = new LinkedHashMap<>();
        try (LocalSite site = new LocalSite(folder.resolve("hpcbudget.yaml"), environment, clock)) {
            replies.put("dry run", new Reply(site.run(Optional.empty(), true), null, null, null, null));
            replies.put("run", new Reply(site.run(Optional.empty(), false), null, null, null, null));
            replies.put("doctor", new Reply(null, site.examine(), null, null, null));
            replies.put("draft rates", new Reply(null, null, site.draftRates(), null, null));
            replies.put("chargeback", new Reply(null, null, null, site.chargeback(month, Optional.empty()), null));
            replies.put("bad input", new Reply(null, null, null, null, "the event names no month"));
        }
        Map<String, String> json = new LinkedHashMap<>();
        replies.forEach((action, reply) -> json.put(action, new String(Json.bytes(reply), UTF_8)));
        return json;
    }
}
