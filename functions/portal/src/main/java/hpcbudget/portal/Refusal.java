package hpcbudget.portal;

import hpcbudget.core.app.service.ForbiddenException;
import hpcbudget.core.app.service.NotFoundException;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;
import hpcbudget.formats.api.PortalJson;
import hpcbudget.portal.html.Banner;
import hpcbudget.portal.html.Block;
import hpcbudget.portal.html.Tone;
import hpcbudget.portal.http.HttpException;
import hpcbudget.portal.http.Response;
import hpcbudget.portal.route.Parameter;
import java.util.List;
import java.util.function.Consumer;

/** Why a request was not answered, in words for the person who made it. */
record Refusal(int status, String message) {
    /** A fault of ours is logged, and the person is told only that there was one. */
    static Refusal of(RuntimeException failure, Consumer<RuntimeException> log) {
        if (failure instanceof HttpException http) {
            return new Refusal(http.status(), String.valueOf(http.getMessage()));
        }
        if (failure instanceof BadInputException) {
            return new Refusal(
                    failure instanceof NotFoundException ? 404 : failure instanceof ForbiddenException ? 403 : 400,
                    Text.withoutOptions(String.valueOf(failure.getMessage())));
        }
        log.accept(failure);
        return failure instanceof UnavailableException
                ? new Refusal(
                        503,
                        "The figures cannot be read just now. Try again in a few minutes; the administrator's log has the cause.")
                : new Refusal(500, "Something went wrong on our side. The administrator's log has the cause.");
    }

    Response asJson() {
        Response response = Response.json(status, new PortalJson.Refusal(message));
        return status == 401
                ? response.with("www-authenticate", "Bearer")
                : status == 429 ? response.with("retry-after", "60") : response;
    }

    String title() {
        return switch (status) {
            case 401 -> "Not signed in";
            case 403 -> "Not allowed";
            case 404 -> "Not found";
            default -> status < 500 ? "That could not be done" : "Not available";
        };
    }

    /** It calls each field of the form by its label. */
    Block banner(List<Parameter> form) {
        String text = form.stream()
                .filter(field -> message.startsWith(field.name() + ": "))
                .map(field -> field.label() + message.substring(field.name().length()))
                .findFirst()
                .orElse(message);
        return new Banner(Tone.BAD, Text.sentence(text));
    }
}
