/** The record of jobs: collecting it, keeping it, and totalling it. */
@NullMarked
package hpcbudget.core.usage;

import org.jspecify.annotations.NullMarked;
