package hpcbudget.aws.stack;

import static java.util.Objects.requireNonNullElse;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.core.common.BadInputException;
import hpcbudget.core.store.AuditEvent;
import hpcbudget.core.store.StoreSession;
import hpcbudget.formats.config.Configuration;
import hpcbudget.formats.config.ConfigurationFiles;
import hpcbudget.formats.input.InputFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;

/** The configuration in the stack's bucket.  */
public final class BucketConfiguration {
    private static final String FOLDER = "config/";

    /** On a sheet that was pushed with new YAML: the version of the YAML that the push goes on to replace. */
    private static final String REPLACES = "replaces-configuration-version";

    /** On each file of a push: who pushed it. */
    private static final String AUTHOR = "pushed-by";

    private static final String NO_AUTHOR = "an upload to the bucket";

    private record Fetched(InputFile file, String version, Map<String, String> metadata) {
        String author() {
            return metadata.getOrDefault(AUTHOR, NO_AUTHOR);
        }
    }

    private final S3Client s3;
    private final String bucket;

    public BucketConfiguration(S3Client s3, String bucket) {
        this.s3 = s3;
        this.bucket = bucket;
    }

    public AcceptedConfiguration accept(StoreSession session) {
        return AcceptedConfiguration.of(session, () -> load(new HashMap<>()));
    }

    /** For a cycle, which also puts on record who changed it. */
    public AcceptedConfiguration accept(StoreSession session, Instant now) {
        Map<String, String> authors = new HashMap<>();
        return AcceptedConfiguration.of(
                session,
                () -> load(authors),
                changed -> List.of(new AuditEvent(
                                now,
                                changed.stream()
                                        .map(name -> authors.getOrDefault(name, NO_AUTHOR))
                                        .distinct()
                                        .reduce((one, other) -> one + " or " + other)
                                        .orElse(NO_AUTHOR),
                                AuditEvent.PUSH)
                        .write()));
    }

    /** The sheets go first. Until the YAML follows, their metadata keeps them from being taken for its own. */
    public void push(ConfigurationFiles.Checked checked, String author) {
        byte[] yaml = ConfigurationFiles.decode(checked.files().yaml());
        Optional<Fetched> before = fetch(Configuration.FILE_NAME);
        boolean sameYaml =
                before.isPresent() && Arrays.equals(before.get().file().bytes(), yaml);
        Map<String, String> metadata = before.isEmpty() || sameYaml
                ? Map.of(AUTHOR, author)
                : Map.of(AUTHOR, author, REPLACES, before.get().version());
        checked.sheets().forEach((name, sheet) -> put(name, ConfigurationFiles.decode(sheet), metadata));
        if (!sameYaml) {
            put(Configuration.FILE_NAME, yaml, Map.of(AUTHOR, author));
        }
    }

    /** It notes the author of each file on the way. */
    private ConfigurationFiles.Checked load(Map<String, String> authors) {
        Fetched yaml = require(Configuration.FILE_NAME);
        authors.put(Configuration.FILE_NAME, yaml.author());
        return ConfigurationFiles.check(yaml.file(), name -> {
            Fetched sheet = require(name);
            if (yaml.version().equals(sheet.metadata().get(REPLACES))) {
                throw new BadInputException(name + ": it was pushed with a new " + Configuration.FILE_NAME
                        + " that has not arrived; run hpcbudget config push again");
            }
            authors.put(name, sheet.author());
            return sheet.file();
        });
    }

    private Fetched require(String name) {
        return fetch(name)
                .orElseThrow(() -> new BadInputException(
                        name + ": it is not in s3://" + bucket + "/" + FOLDER + "; run hpcbudget config push"));
    }

    private Optional<Fetched> fetch(String name) {
        return AwsErrors.to("S3", () -> {
            try (ResponseInputStream<GetObjectResponse> in =
                    s3.getObject(request -> request.bucket(bucket).key(key(name)))) {
                GetObjectResponse head = in.response();
                if (head.contentLength() > InputFile.MAX_BYTES) {
                    in.abort();
                }
                InputFile.requireSmall(name, head.contentLength());
                return Optional.of(new Fetched(
                        new InputFile(name, in.readAllBytes()),
                        requireNonNullElse(head.versionId(), head.eTag()),
                        head.metadata()));
            } catch (NoSuchKeyException e) {
                return Optional.empty();
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }

    private void put(String name, byte[] content, Map<String, String> metadata) {
        AwsErrors.to(
                "S3",
                () -> s3.putObject(
                        request -> request.bucket(bucket).key(key(name)).metadata(metadata),
                        RequestBody.fromBytes(content)));
    }

    private static String key(String name) {
        return FOLDER + ConfigurationFiles.nameInBucket(name);
    }
}
