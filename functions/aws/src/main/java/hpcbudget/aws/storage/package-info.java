/** The store's table and bucket. */
@NullMarked
package hpcbudget.aws.storage;

import org.jspecify.annotations.NullMarked;
