package hpcbudget.portal.signin;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.portal.html.Choice;
import hpcbudget.portal.html.Page;
import hpcbudget.portal.html.Paragraphs;
import hpcbudget.portal.http.HttpException;
import hpcbudget.portal.http.Request;
import hpcbudget.portal.http.Response;
import hpcbudget.portal.http.Urls;
import java.util.List;
import java.util.Map;

/** A choice of person in place of signing in. Only the demo makes one, and only on loopback. */
public record DemoSignIn(List<Person> people) implements SignIn {
    public record Person(EmailAddress address, String role) {}

    @Override
    public Response begin(String target) {
        return Page.forNobody(
                        "Who would you like to be?",
                        new Paragraphs(
                                "This site and its people are invented. A real one signs in through OpenID Connect."),
                        new Choice(people.stream()
                                .map(person -> new Choice.Option(
                                        person.role(),
                                        person.address().text(),
                                        Urls.with(
                                                FINISH,
                                                Map.of(
                                                        "person",
                                                        person.address().text(),
                                                        "next",
                                                        target))))
                                .toList()))
                .response(200);
    }

    @Override
    public Arrival finish(Request request) {
        Map<String, String> values = request.values();
        return people.stream()
                .filter(person -> person.address().text().equals(values.get("person")))
                .map(person -> new Arrival(person.address(), Urls.local(values.get("next"))))
                .findFirst()
                .orElseThrow(() -> new HttpException(401, "The demo has no such person. Choose one from its list."));
    }
}
