/** Checks for what silently defeats a budget. */
@NullMarked
package hpcbudget.core.doctor;

import org.jspecify.annotations.NullMarked;
