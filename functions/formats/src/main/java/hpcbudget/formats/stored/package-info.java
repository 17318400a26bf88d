/** How records are kept, the same way in DynamoDB and in SQLite. */
@NullMarked
package hpcbudget.formats.stored;

import org.jspecify.annotations.NullMarked;
