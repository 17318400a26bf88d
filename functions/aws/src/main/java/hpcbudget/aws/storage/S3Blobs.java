package hpcbudget.aws.storage;

import hpcbudget.aws.client.AwsErrors;
import hpcbudget.formats.store.Blobs;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;

/** Files in the stack's bucket. */
public final class S3Blobs implements Blobs {
    private final S3Client client;
    private final String bucket;

    public S3Blobs(S3Client client, String bucket) {
        this.client = client;
        this.bucket = bucket;
    }

    @Override
    public void put(String key, byte[] content) {
        String type = key.endsWith(".csv")
                ? "text/csv; charset=utf-8"
                : key.endsWith(".html") ? "text/html; charset=utf-8" : "application/octet-stream";
        AwsErrors.to(
                "S3",
                () -> client.putObject(
                        request -> request.bucket(bucket).key(key).contentType(type), RequestBody.fromBytes(content)));
    }

    @Override
    public byte[] get(String key) {
        return AwsErrors.to(
                        "S3",
                        () -> client.getObjectAsBytes(
                                request -> request.bucket(bucket).key(key)))
                .asByteArrayUnsafe();
    }

    @Override
    public void delete(String key) {
        AwsErrors.to(
                "S3",
                () -> client.deleteObject(request -> request.bucket(bucket).key(key)));
    }
}
