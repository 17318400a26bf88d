package hpcbudget.portal.html;

import java.util.List;

/** Blocks that stand side by side where there is room. */
public record Columns(List<? extends Block> blocks) implements Block {}
