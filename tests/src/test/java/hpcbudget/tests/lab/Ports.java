package hpcbudget.tests.lab;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A block of loopback ports, below those that the kernel hands out. Listening on the first port claims the whole block
 * against other tests, also in other processes, so a cloud node finds its port free however late it starts.
 */
final class Ports implements AutoCloseable {
    private static final int BLOCK = 100;

    private final ServerSocket claim;

    private Ports(ServerSocket claim) {
        this.claim = claim;
    }

    static Ports claim() {
        for (int base = 20_000; base < 32_000; base += BLOCK) {
            Optional<Ports> ports = listen(base).map(Ports::new);
            // The daemons of a test that was killed can outlive its claim.
            if (ports.isPresent() && IntStream.range(base + 1, base + BLOCK).allMatch(Ports::isFree)) {
                return ports.get();
            }
            ports.ifPresent(Ports::close);
        }
        throw new IllegalStateException("No block of loopback ports is free");
    }

    /** The ports after this one are for use. */
    int base() {
        return claim.getLocalPort();
    }

    @Override
    public void close() {
        try {
            claim.close();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static boolean isFree(int port) {
        Optional<Ports> trial = listen(port).map(Ports::new);
        trial.ifPresent(Ports::close);
        return trial.isPresent();
    }

    private static Optional<ServerSocket> listen(int port) {
        try {
            return Optional.of(new ServerSocket(port, 1, InetAddress.getLoopbackAddress()));
        } catch (IOException inUse) {
            return Optional.empty();
        }
    }
}
