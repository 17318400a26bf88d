package hpcbudget.aws;

import com.amazonaws.services.lambda.runtime.Context;
import com.amazonaws.services.lambda.runtime.RequestStreamHandler;
import hpcbudget.aws.client.Clients;
import hpcbudget.aws.stack.EventDispatcher;
import hpcbudget.formats.api.FunctionEvent;
import hpcbudget.formats.json.Json;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.time.InstantSource;

/** The Lambda handler. Every rule, and the command line, sends its event here. */
public final class Handler implements RequestStreamHandler {
    private final InstantSource clock = InstantSource.system();
    private final EventDispatcher dispatcher = new EventDispatcher(System.getenv(), new Clients(), clock, System.out);

    @Override
    public void handleRequest(InputStream input, OutputStream output, Context context) throws IOException {
        FunctionEvent event = Json.readPart(input.readAllBytes(), FunctionEvent.class);
        output.write(
                Json.bytes(dispatcher.answer(event, clock.instant().plusMillis(context.getRemainingTimeInMillis()))));
    }
}
