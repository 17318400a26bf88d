package hpcbudget.portal.html;

import hpcbudget.portal.http.Response;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A whole page.
 *
 * @param age how old its figures are, or empty if it has none
 * @param signOut nothing if nobody is signed in
 */
public record Page(
        String title,
        String age,
        List<Link> menu,
        List<Link> tabs,
        String person,
        @Nullable Form signOut,
        List<Block> blocks)
        implements Block {
    public static Page forNobody(String title, Block... blocks) {
        return new Page(title, "", List.of(), List.of(), "", null, List.of(blocks));
    }

    public Response response(int status) {
        return Response.html(status, html());
    }

    public boolean tabbed() {
        return !tabs.isEmpty();
    }
}
