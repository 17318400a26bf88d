package hpcbudget.slurm.sacct;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.json.JsonMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import hpcbudget.core.metering.rate.JobAttempt;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.function.ObjLongConsumer;
import java.util.regex.Pattern;

/** Reads one document of {@code sacct --json}, a job at a time; or what {@code jq} leaves of it: the list of jobs, or one job. */
final class JsonDump {
    static final Pattern OPENING = Pattern.compile("\\uFEFF?\\h*(?:\\{\\s*[\"}/]|\\[\\s*[{\\]])");

    private final Lines lines;
    private final DumpWarnings warnings;
    private final ObjLongConsumer<JobAttempt> jobs;
    private final long linesBefore;

    /** Loaded only if there is JSON to read. */
    private static final class Mapper {
        static final ObjectMapper LENIENT = JsonMapper.builder()
                .enable(
                        JsonReadFeature.ALLOW_TRAILING_COMMA,
                        JsonReadFeature.ALLOW_JAVA_COMMENTS,
                        JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
                .build();
    }

    JsonDump(Lines lines, DumpWarnings warnings, ObjLongConsumer<JobAttempt> jobs) {
        this.lines = lines;
        this.warnings = warnings;
        this.jobs = jobs;
        this.linesBefore = lines.number();
    }

    void read() {
        try (JsonParser parser = Mapper.LENIENT.createParser(lines.rest())) {
            if (parser.nextToken() == JsonToken.START_ARRAY) {
                readJobs(parser);
            } else {
                readDocument(parser);
            }
            lines.resume(parser.currentLocation().getLineNr() - 1L, parser.releaseBuffered(Writer.nullWriter()));
        } catch (JsonProcessingException e) {
            throw lines.error(
                    linesBefore + (e.getLocation() == null ? 1 : e.getLocation().getLineNr()),
                    "the JSON is cut off or damaged here; make the dump again");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private void readDocument(JsonParser parser) throws IOException {
        ObjectNode rest = Mapper.LENIENT.createObjectNode();
        boolean hasJobs = false;
        while (parser.nextToken() == JsonToken.FIELD_NAME) {
            String name = parser.currentName();
            long line = lineOf(parser);
            if (parser.nextToken() == JsonToken.START_ARRAY && name.equals("jobs")) {
                readJobs(parser);
                hasJobs = true;
            } else {
                rest.set(name, Mapper.LENIENT.<JsonNode>readTree(parser));
            }
            if (name.equals("errors") && !rest.path(name).isEmpty()) {
                JsonNode first = rest.path(name).path(0);
                String reason = (first.path("error").asText("") + " "
                                + first.path("description").asText("") + first.asText(""))
                        .strip();
                throw lines.sacctFailed(line, reason);
            }
        }
        if (!hasJobs) {
            accept(rest, linesBefore + 1);
        }
    }

    private void readJobs(JsonParser parser) throws IOException {
        while (parser.nextToken() != JsonToken.END_ARRAY) {
            long line = lineOf(parser);
            accept(Mapper.LENIENT.readTree(parser), line);
        }
    }

    private void accept(JsonNode node, long line) {
        JsonJob job = new JsonJob(node);
        JobAttempt attempt;
        try {
            attempt = job.attempt();
            if (attempt.elapsed() > 0 && job.given().partsOfGpus()) {
                warnings.add(DumpWarnings.Kind.PARTS_OF_GPUS, line);
            }
        } catch (IllegalArgumentException e) {
            throw lines.error(line, e.getMessage() + "; check that this is the output of sacct --json");
        }
        jobs.accept(attempt, line);
    }

    private long lineOf(JsonParser parser) {
        return linesBefore + parser.currentTokenLocation().getLineNr();
    }
}
