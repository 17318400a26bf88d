package hpcbudget.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import hpcbudget.cli.embedded.FolderBlobs;
import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.input.GunzipStream;
import hpcbudget.formats.input.InputFile;
import hpcbudget.formats.input.TextDecoder;
import hpcbudget.formats.store.Content;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;

/** The files that a command names, which are relative to the folder that it runs in. */
public record CommandFiles(Console console) {
    public Path resolve(Path path) {
        return console.folder().resolve(path);
    }

    public InputFile read(Path file) {
        return InputFile.read(resolve(file), file.toString());
    }

    /** Opens a file, or with {@code -} standard input, gzipped or not, and shows progress while it is read. */
    public <T> T reading(Path file, Function<Reader, T> work) {
        boolean standardInput = file.toString().equals("-");
        try (InputStream in = standardInput ? console.in() : Files.newInputStream(resolve(file))) {
            return work.apply(TextDecoder.reader(GunzipStream.of(
                    nameOf(file),
                    new ProgressStream(
                            in,
                            standardInput ? 0 : Files.size(resolve(file)),
                            new Progress("Reading " + nameOf(file), console)))));
        } catch (IOException e) {
            throw InputFile.unreadable(resolve(file), file.toString(), e);
        }
    }

    public void write(Path file, String text) {
        write(file, text.getBytes(UTF_8));
    }

    public void write(Path file, byte[] content) {
        write(file, out -> out.write(content));
    }

    /** Whole or not at all. */
    public void write(Path file, Content content) {
        Path absolute = resolve(file).toAbsolutePath();
        if (Files.isDirectory(absolute)) {
            throw new BadInputException(file + ": it is a folder; name a file");
        }
        new FolderBlobs(requireNonNull(absolute.getParent())).put(String.valueOf(absolute.getFileName()), content);
    }

    public static String nameOf(Path file) {
        return file.toString().equals("-") ? "standard input" : file.toString();
    }
}
