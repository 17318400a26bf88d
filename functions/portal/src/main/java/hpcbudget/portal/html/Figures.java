package hpcbudget.portal.html;

import hpcbudget.core.common.LabelledValue;
import java.util.List;

/** The few figures that a page is about. */
public record Figures(List<LabelledValue> figures) implements Block {}
