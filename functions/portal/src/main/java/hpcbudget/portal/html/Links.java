package hpcbudget.portal.html;

import java.util.List;

/** A row of links, such as downloads. */
public record Links(String lead, List<Link> links) implements Block {}
