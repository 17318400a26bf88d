package hpcbudget.cli.site;

import hpcbudget.core.common.BadInputException;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.config.ConfigurationFiles;
import hpcbudget.formats.input.InputFile;
import java.nio.file.Files;
import java.nio.file.Path;

/** A configuration on this machine, with the sheets that it names beside it. */
public record ConfigFile(Path path) {
    public Configuration read(Configuration.RunLocation location) {
        return Configuration.read(yaml(), this::sibling, location);
    }

    public ConfigurationFiles.Checked checkForStack() {
        return ConfigurationFiles.check(yaml(), this::sibling);
    }

    private InputFile yaml() {
        if (!Files.exists(path)) {
            throw new BadInputException(path.toAbsolutePath().normalize()
                    + ": there is no such file; write one with hpcbudget init, or give --config FILE or --stack NAME");
        }
        return InputFile.read(path, String.valueOf(path.getFileName()));
    }

    private InputFile sibling(String name) {
        return InputFile.read(path.resolveSibling(name), name);
    }
}
