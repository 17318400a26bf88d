package hpcbudget.portal.html;

import java.util.List;

/** A row of links, such as downloads. */
public record Links(String lead, List<Link> links) implements Block {
    public static Links one(String text, String href) {
        return new Links("", List.of(new Link(text, href)));
    }
}
