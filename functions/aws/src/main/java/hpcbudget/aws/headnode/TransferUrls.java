package hpcbudget.aws.headnode;

import java.net.URI;
import java.net.URL;
import java.time.Duration;
import java.util.UUID;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.services.s3.presigner.S3Presigner;

/** Presigned URLs for the head node. The SSM document fixes how they begin, so only the rest of each is sent. */
public final class TransferUrls {
    private static final String FOLDER = "transfer/";
    private static final Duration LIFE = Duration.ofMinutes(10);

    private final S3Presigner presigner;
    private final String bucket;

    /** The endpoint is the one that the document names. Left to itself, the SDK would sign for another host in us-east-1. */
    public TransferUrls(Region region, URI endpoint, String bucket) {
        this.presigner =
                S3Presigner.builder().region(region).endpointOverride(endpoint).build();
        this.bucket = bucket;
    }

    /** A key that has never been used. */
    static String newKey() {
        return FOLDER + UUID.randomUUID();
    }

    public URL toRead(String key) {
        return presigner
                .presignGetObject(sign -> sign.signatureDuration(LIFE)
                        .getObjectRequest(get -> get.bucket(bucket).key(key)))
                .url();
    }

    URL toWrite(String key) {
        return presigner
                .presignPutObject(sign -> sign.signatureDuration(LIFE)
                        .putObjectRequest(put -> put.bucket(bucket).key(key)))
                .url();
    }

    static String afterPrefix(URL url) {
        return url.getPath().substring(url.getPath().lastIndexOf('/') + 1) + "?" + url.getQuery();
    }
}
