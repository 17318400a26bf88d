/** What has been spent and used, at a cost that hardly grows with its length. */
@NullMarked
package hpcbudget.core.past;

import org.jspecify.annotations.NullMarked;
