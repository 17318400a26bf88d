/** What a policy is given, and what it answers. */
@NullMarked
package hpcbudget.core.policy;

import org.jspecify.annotations.NullMarked;
