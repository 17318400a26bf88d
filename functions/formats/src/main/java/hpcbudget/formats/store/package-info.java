/** The store as JSON in a table and in blobs, the same way in DynamoDB and in SQLite. */
@NullMarked
package hpcbudget.formats.store;

import org.jspecify.annotations.NullMarked;
