package hpcbudget.core.common;

/** Something that a person wrote is wrong. The message gives the place, the cause and the remedy. */
public class BadInputException extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInputException(String message) {
        super(message);
    }

    public BadInputException(String file, long line, String causeAndRemedy) {
        this(file + " line " + line + ": " + causeAndRemedy);
    }
}
