package hpcbudget.portal.page;

import hpcbudget.core.app.access.Credential;
import hpcbudget.core.common.Text;
import hpcbudget.portal.api.Tokens;
import hpcbudget.portal.html.Banner;
import hpcbudget.portal.html.Block;
import hpcbudget.portal.html.Form;
import hpcbudget.portal.html.Links;
import hpcbudget.portal.html.Listing;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.html.Paragraphs;
import hpcbudget.portal.html.Section;
import hpcbudget.portal.html.Tone;
import hpcbudget.portal.route.Call;
import hpcbudget.portal.route.Route;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A person's own changes and API tokens. */
final class AccountPage {
    private AccountPage() {}

    static Page withNewToken(Call call) {
        return of(
                call,
                List.of(new Banner(
                        Tone.GOOD,
                        "Copy your token now. It is not shown again.",
                        Tokens.issue(call).secret())));
    }

    static Page of(Call call, List<Block> first) {
        List<Credential> tokens = call.visit().tokens();
        List<Block> ofTokens = new ArrayList<>(List.of(
                new Paragraphs("A token lets a program do all that you can do here."),
                new Listing<>("tokens", tokens)
                        .text("Token", Credential::id)
                        .text("For", Credential::label)
                        .text("Expires, UTC", token -> Frame.time(token.expires()))
                        .show(call, "You have none."),
                Form.post(call, "Make a token", Tokens.PATH, Tokens.NEW, "Make the token")));
        tokens.forEach(token -> ofTokens.add(Form.post(
                call, "Revoke " + token.id(), Route.fill(Tokens.REVOKE, token.id()), List.of(), "Revoke it for good")));
        ofTokens.add(Links.one("The API, in OpenAPI", Route.API + "/openapi.json"));
        Block changes = new Listing<>("changes", call.visit().submissions().recent())
                .text("When, UTC", each -> Frame.time(each.submission().at()))
                .text("What", each -> each.submission().action().describe())
                .text(
                        "State",
                        each -> Text.word(each.state()) + (each.refusal().isEmpty() ? "" : ": " + each.refusal()))
                .show(call, "You have changed nothing lately.");
        return Frame.around(
                call,
                "Your account",
                Stream.concat(
                                first.stream(),
                                Stream.of(
                                        new Section("Your changes in the last month", changes),
                                        new Section("API tokens", ofTokens)))
                        .toList());
    }
}
