package hpcbudget.portal.html;

import hpcbudget.core.common.Text;

/** How something stands. Its words say the same, so that nothing is told by colour alone. */
public enum Tone {
    PLAIN,
    GOOD,
    WARNING,
    BAD;

    public String style() {
        return Text.word(this);
    }
}
