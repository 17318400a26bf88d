package hpcbudget.formats.input;

import static java.util.Objects.requireNonNullElse;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;

/** Says why a file could not be used. Java gives the commonest causes only as the class of its exception. */
public final class FileErrors {
    private FileErrors() {}

    public static String cause(IOException failure) {
        if (!(failure instanceof FileSystemException known)) {
            return requireNonNullElse(failure.getMessage(), "the system gave no reason");
        }
        String file = known.getFile();
        if (known instanceof FileAlreadyExistsException || known instanceof NotDirectoryException) {
            return file + " is a file, not a folder";
        }
        if (known instanceof AccessDeniedException) {
            return "permission is denied for " + file;
        }
        if (known instanceof NoSuchFileException) {
            return file + " does not exist";
        }
        if (known instanceof DirectoryNotEmptyException) {
            return file + " is a folder that is not empty";
        }
        return requireNonNullElse(known.getReason(), "the system gave no reason");
    }
}
