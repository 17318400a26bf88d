package hpcbudget.tests.golden;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/**
 * Answers in place of the head-node script. A local site runs that script with bash, which first reads the file that
 * {@code BASH_ENV} names. That file passes the request here and exits, so the commands run as they are, with no Slurm.
 */
final class HeadNodeRelay implements AutoCloseable {
    private final ServerSocket server = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}));

    HeadNodeRelay(Transcripts site, Function<List<String>, String> answers) throws IOException {
        site.write(
                "relay.sh",
                "exec 3<>/dev/tcp/127.0.0.1/" + server.getLocalPort()
                        + " || exit 1\necho \"$1\" >&3\ncat >&3\nexec cat <&3\n");
        site.setVariable("BASH_ENV", site.path("relay.sh").toString());
        Thread thread = new Thread(() -> serve(site, answers), "head node");
        thread.setDaemon(true);
        thread.start();
    }

    private void serve(Transcripts site, Function<List<String>, String> answers) {
        while (!server.isClosed()) {
            try (Socket socket = server.accept()) {
                BufferedReader in = new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8));
                String title = in.readLine() + " (" + site.instant() + ")";
                List<String> request = new ArrayList<>();
                for (String line = in.readLine(); line != null; line = line.equals("end") ? null : in.readLine()) {
                    request.add(line);
                }
                site.add("head-node", title, String.join("\n", request));
                socket.getOutputStream().write(answers.apply(request).getBytes(UTF_8));
            } catch (IOException | RuntimeException e) {
                // The command then reports an answer that is cut off, and the transcript says why.
                if (!server.isClosed()) {
                    site.add("head-node", "the stand-in failed", e.toString());
                }
            }
        }
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
