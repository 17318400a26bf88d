package hpcbudget.aws;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.portal.HttpEvent;
import hpcbudget.aws.portal.StackPortal;
import hpcbudget.formats.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.InstantSource;

/** The handler of the portal's function, to which API Gateway sends every request. */
public final class PortalHandler implements RequestStreamHandler {
    private final StackPortal portal =
            new StackPortal(System.getenv(), new Clients(), InstantSource.system(), System.out);

    @Override
    public void handleRequest(InputStream input, OutputStream output, Context context) throws IOException {
        output.write(Json.bytes(HttpEvent.Reply.of(portal.answer(
                Json.readPart(input.readAllBytes(), HttpEvent.class).toRequest()))));
    }
}
