package hpcbudget.portal.signin;

import hpcbudget.core.common.EmailAddress;
import hpcbudget.portal.http.HttpException;
import hpcbudget.portal.http.Request;
import hpcbudget.portal.http.Response;

/** A way to learn whose browser this is. */
public interface SignIn {
    String FINISH = "/sign-in/finish";

    /** A person whose address is verified, and the page that they were going to. */
    record Arrival(EmailAddress person, String target) {}

    /** Sends the browser to where it signs in, from which it comes back to {@link #FINISH}. */
    Response begin(String target);

    /** Says who has come back.
     *
     * @throws HttpException if nobody has been proved to be there */
    Arrival finish(Request request);

    /** For a site that has set up no provider. Its API still works. */
    SignIn NONE = new SignIn() {
        @Override
        public Response begin(String target) {
            throw refusal();
        }

        @Override
        public Arrival finish(Request request) {
            throw refusal();
        }

        private HttpException refusal() {
            return new HttpException(
                    401,
                    "Nobody can sign in yet. The administrator must name a provider under portal.signIn in the configuration. The API works with a token from hpcbudget token.");
        }
    };
}
