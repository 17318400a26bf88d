package hpcbudget.core.value;

/** Something that a person wrote is wrong. The message gives the place, the cause and the remedy. */
public final class BadInput extends RuntimeException {
    private static final long serialVersionUID = 1;

    public BadInput(String message) {
        super(message);
    }

    public BadInput(String file, long line, String causeAndRemedy) {
        this(file + " line " + line + ": " + causeAndRemedy);
    }
}
