package hpcbudget.formats.store;

import java.io.IOException;
import java.io.OutputStream;

/** Bytes that are written as they are made, because they may not fit in memory. */
public interface Content {
    void writeTo(OutputStream out) throws IOException;
}
