package hpcbudget.tests.lab;

import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;

/** Work whose result the test processes of one build share. */
final class OncePerBuild {
    private static final Path ROOT = Shell.ROOT
            .resolve("tests/target/shared")
            .resolve(System.getProperty(
                    "hpcbudget.build", "" + ProcessHandle.current().pid()));

    private OncePerBuild() {}

    /** The first caller fills the folder, and the others wait for it. */
    static synchronized Path folder(String name, Consumer<Path> fill) {
        Path folder = ROOT.resolve(name);
        Path done = ROOT.resolve(name + ".done");
        try (FileChannel turn =
                FileChannel.open(Files.createDirectories(ROOT).resolve(name + ".lock"), CREATE, WRITE)) {
            turn.lock();
            if (!Files.exists(done)) {
                fill.accept(Files.createDirectories(folder));
                Files.createFile(done);
            }
            return folder;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
