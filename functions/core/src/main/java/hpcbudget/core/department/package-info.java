/** Groups under a parent. */
@NullMarked
package hpcbudget.core.department;

import org.jspecify.annotations.NullMarked;
