package hpcbudget.formats.store;

/** A record in its stored form: JSON, gzipped JSON, or a pointer to a blob. An item with no body is a deletion. */
public final class Item {
    private final String shelf;
    private final String key;
    private final byte[] body;

    public Item(String shelf, String key, byte[] body) {
        this.shelf = shelf;
        this.key = key;
        this.body = body;
    }

    public String shelf() {
        return shelf;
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
