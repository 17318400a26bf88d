package hpcbudget.portal.html;

/** A link.
 *
 * @param current whether it leads to where the reader is */
public record Link(String text, String href, boolean current) {
    public Link(String text, String href) {
        this(text, href, false);
    }
}
