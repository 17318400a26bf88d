package hpcbudget.aws.storage;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.failsafe.Failsafe;
import dev.failsafe.RetryPolicy;
import hpcbudget.aws.client.AwsErrors;
import hpcbudget.formats.store.Item;
import hpcbudget.formats.store.ItemTable;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;
import software.amazon.awssdk.core.SdkBytes;
import software.amazon.awssdk.services.dynamodb.DynamoDbClient;
import software.amazon.awssdk.services.dynamodb.model.AttributeValue;
import software.amazon.awssdk.services.dynamodb.model.ConditionalCheckFailedException;
import software.amazon.awssdk.services.dynamodb.model.Delete;
import software.amazon.awssdk.services.dynamodb.model.GetItemResponse;
import software.amazon.awssdk.services.dynamodb.model.QueryRequest;
import software.amazon.awssdk.services.dynamodb.model.TransactWriteItem;
import software.amazon.awssdk.services.dynamodb.model.TransactionCanceledException;
import software.amazon.awssdk.services.dynamodb.model.TransactionConflictException;

/** The store's table. Its partition key is the collection, and every commit checks the lease in the same transaction. */
public final class DynamoDbTable implements ItemTable {
    private static final String SERVICE = "DynamoDB";
    private static final Map<String, AttributeValue> LEASE = address("lease", "current");

    /** A rival's attempt on the lease can collide with a commit, and the SDK retries neither side. */
    private static final RetryPolicy<Object> ON_CONFLICT = RetryPolicy.builder()
            .handleIf(failure -> failure instanceof TransactionConflictException
                    || cancelledBy(failure, "TransactionConflict")
                    || cancelledBy(failure, "ThrottlingError"))
            .withBackoff(Duration.ofMillis(50), Duration.ofSeconds(2))
            .withMaxAttempts(7)
            .build();

    private final DynamoDbClient client;
    private final String table;

    public DynamoDbTable(DynamoDbClient client, String table) {
        this.client = client;
        this.table = table;
    }

    @Override
    public Optional<Item> get(String collection, String key) {
        GetItemResponse response = AwsErrors.to(
                SERVICE,
                () -> client.getItem(request ->
                        request.tableName(table).key(address(collection, key)).consistentRead(true)));
        return response.item().isEmpty() ? Optional.empty() : Optional.of(item(response.item()));
    }

    @Override
    public List<Item> range(String collection, String firstKey, String lastKey) {
        QueryRequest query = QueryRequest.builder()
                .tableName(table)
                .consistentRead(true)
                .keyConditionExpression("shelf = :shelf AND id BETWEEN :first AND :last")
                .expressionAttributeValues(Map.of(
                        ":shelf",
                        AttributeValue.fromS(collection),
                        ":first",
                        AttributeValue.fromS(firstKey),
                        ":last",
                        AttributeValue.fromS(lastKey)))
                .build();
        return AwsErrors.to(
                SERVICE,
                () -> client.queryPaginator(query).items().stream()
                        .map(DynamoDbTable::item)
                        .toList());
    }

    @Override
    public SortedSet<String> collections() {
        return AwsErrors.to(
                SERVICE,
                () -> client
                        .scanPaginator(request ->
                                request.tableName(table).consistentRead(true).projectionExpression("shelf"))
                        .items()
                        .stream()
                        .flatMap(item -> item.values().stream())
                        .filter(collection -> !collection.equals(LEASE.get("shelf")))
                        .map(AttributeValue::s)
                        .collect(toCollection(TreeSet::new)));
    }

    @Override
    public boolean insert(Item item) {
        return ifAllowed(() -> client.putItem(request ->
                request.tableName(table).item(attributes(item)).conditionExpression("attribute_not_exists(id)")));
    }

    @Override
    public boolean acquire(String holder, Instant now, Instant until) {
        Map<String, AttributeValue> lease = new HashMap<>(LEASE);
        lease.put("holder", AttributeValue.fromS(holder));
        lease.put("expires", millis(until));
        // Being the holder already is success: the SDK may repeat a request whose answer was lost.
        return ifAllowed(() -> client.putItem(request -> request.tableName(table)
                .item(lease)
                .conditionExpression(
                        "attribute_not_exists(holder) OR expires < :now OR expires > :latest OR holder = :holder")
                .expressionAttributeValues(Map.of(
                        ":now",
                        millis(now),
                        ":latest",
                        millis(now.plus(BEYOND_ANY_LEASE)),
                        ":holder",
                        AttributeValue.fromS(holder)))));
    }

    @Override
    public boolean commit(String holder, List<Item> items) {
        TransactWriteItem check = TransactWriteItem.builder()
                .conditionCheck(lease -> lease.tableName(table)
                        .key(LEASE)
                        .conditionExpression("holder = :holder")
                        .expressionAttributeValues(Map.of(":holder", AttributeValue.fromS(holder))))
                .build();
        List<TransactWriteItem> actions = Stream.concat(
                        Stream.of(check), items.stream().map(this::action))
                .toList();
        return ifAllowed(() -> client.transactWriteItems(request -> request.transactItems(actions)));
    }

    @Override
    public void release(String holder) {
        ifAllowed(() -> client.deleteItem(request -> request.tableName(table)
                .key(LEASE)
                .conditionExpression("holder = :holder")
                .expressionAttributeValues(Map.of(":holder", AttributeValue.fromS(holder)))));
    }

    private TransactWriteItem action(Item item) {
        return item.isDeletion()
                ? TransactWriteItem.builder()
                        .delete(Delete.builder()
                                .tableName(table)
                                .key(address(item.collection(), item.key()))
                                .build())
                        .build()
                : TransactWriteItem.builder()
                        .put(put -> put.tableName(table).item(attributes(item)))
                        .build();
    }

    private static Map<String, AttributeValue> attributes(Item item) {
        Map<String, AttributeValue> attributes = new HashMap<>(address(item.collection(), item.key()));
        attributes.put(
                "body",
                item.isText()
                        ? AttributeValue.fromS(new String(item.body(), UTF_8))
                        : AttributeValue.fromB(SdkBytes.fromByteArray(item.body())));
        return attributes;
    }

    private static Item item(Map<String, AttributeValue> attributes) {
        AttributeValue body = requireNonNull(attributes.get("body"));
        return new Item(
                requireNonNull(attributes.get("shelf")).s(),
                requireNonNull(attributes.get("id")).s(),
                body.s() != null ? body.s().getBytes(UTF_8) : body.b().asByteArray());
    }

    /** Whether the write's condition held. */
    private static boolean ifAllowed(Runnable write) {
        return AwsErrors.to(SERVICE, () -> {
            try {
                Failsafe.with(ON_CONFLICT).run(write::run);
                return true;
            } catch (ConditionalCheckFailedException e) {
                return false;
            } catch (TransactionCanceledException e) {
                if (cancelledBy(e, "ConditionalCheckFailed")) {
                    return false;
                }
                throw e;
            }
        });
    }

    private static boolean cancelledBy(Throwable failure, String code) {
        return failure instanceof TransactionCanceledException cancelled
                && cancelled.cancellationReasons().stream().anyMatch(reason -> code.equals(reason.code()));
    }

    private static Map<String, AttributeValue> address(String collection, String key) {
        return Map.of("shelf", AttributeValue.fromS(collection), "id", AttributeValue.fromS(key));
    }

    private static AttributeValue millis(Instant instant) {
        return AttributeValue.fromN(Long.toString(instant.toEpochMilli()));
    }
}
