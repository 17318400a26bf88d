package hpcbudget.aws.storage;

import hpcbudget.aws.client.Clients;
import hpcbudget.formats.store.ItemTable;
import hpcbudget.formats.store.JsonStore;
import java.time.InstantSource;
import java.util.function.UnaryOperator;

/** Where a stack keeps its records: a DynamoDB table and a bucket. */
public record StackStore(Clients clients, String table, String bucket) {
    public JsonStore open(InstantSource clock) {
        return open(clock, UnaryOperator.identity());
    }

    public JsonStore open(InstantSource clock, UnaryOperator<ItemTable> wrapTable) {
        return new JsonStore(
                wrapTable.apply(new DynamoDbTable(clients.dynamoDb(), table)),
                new S3Blobs(clients.s3(), bucket),
                clock);
    }
}
