package hpcbudget.formats.store;

import hpcbudget.core.common.UnavailableException;

/** Files by key: an S3 bucket, or a folder. A file is written whole or not at all. Failures are {@link UnavailableException}. */
public interface Blobs {
    void put(String key, byte[] content);

    byte[] get(String key);

    /** Deleting what is not there is no error. */
    void delete(String key);
}
