package hpcbudget.formats.store;

/** A record in its stored form: JSON, gzipped JSON, or a pointer to a blob. An item with no body is a deletion. */
public final class Item {
    private final String collection;
    private final String key;
    private final byte[] body;

    public Item(String collection, String key, byte[] body) {
        this.collection = collection;
        this.key = key;
        this.body = body;
    }

    public String collection() {
        return collection;
    }

    public String key() {
        return key;
    }

    public byte[] body() {
        return body;
    }

    public boolean isDeletion() {
        return body.length == 0;
    }

    public boolean isText() {
        return !Gzip.isPacked(body);
    }
}
