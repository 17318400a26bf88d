package hpcbudget.core.app.portal;

/** Makes secrets, and the hashes under which they are kept. */
public interface Secrets {
    /** One that nobody can guess. */
    String random();

    /** In hexadecimal. The text cannot be worked out from it. */
    String hash(String text);
}
