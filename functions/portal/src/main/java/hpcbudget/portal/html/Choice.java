package hpcbudget.portal.html;

import java.util.List;

/** Cards, of which the reader picks one. */
public record Choice(List<Option> options) implements Block {
    public record Option(String text, String detail, String href) {}
}
