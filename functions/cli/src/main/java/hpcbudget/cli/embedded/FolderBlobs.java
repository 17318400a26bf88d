package hpcbudget.cli.embedded;

import hpcbudget.core.common.UnavailableException;
import hpcbudget.formats.input.FileErrors;
import hpcbudget.formats.store.Blobs;
import hpcbudget.formats.store.Content;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.UUID;

/** Files in a folder. Each is written beside its place, under a name that no other writer has, and then moved there. */
public final class FolderBlobs implements Blobs {
    private final Path folder;

    public FolderBlobs(Path folder) {
        this.folder = folder;
    }

    @Override
    public void put(String key, byte[] content) {
        put(key, out -> out.write(content));
    }

    public void put(String key, Content content) {
        Path file = folder.resolve(key);
        Path partial = file.resolveSibling("." + UUID.randomUUID() + ".partial");
        // An interrupt runs no finally block.
        partial.toFile().deleteOnExit();
        try {
            Files.createDirectories(file.getParent());
            try {
                try (OutputStream out = Files.newOutputStream(partial)) {
                    content.writeTo(out);
                }
                try (FileChannel written = FileChannel.open(partial, StandardOpenOption.WRITE)) {
                    written.force(true);
                }
                Files.move(partial, file, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw failed("written", file, e);
        }
    }

    @Override
    public byte[] get(String key) {
        try {
            return Files.readAllBytes(folder.resolve(key));
        } catch (IOException e) {
            throw failed("read", folder.resolve(key), e);
        }
    }

    @Override
    public void delete(String key) {
        try {
            Files.deleteIfExists(folder.resolve(key));
        } catch (IOException e) {
            throw failed("deleted", folder.resolve(key), e);
        }
    }

    private static UnavailableException failed(String verb, Path file, IOException cause) {
        return new UnavailableException(
                file + " could not be " + verb + " (" + FileErrors.cause(cause)
                        + "). Check the path and its permissions.",
                cause);
    }
}
