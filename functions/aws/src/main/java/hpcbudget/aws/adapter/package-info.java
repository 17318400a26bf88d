/** The ports, on AWS. */
@NullMarked
package hpcbudget.aws.adapter;

import org.jspecify.annotations.NullMarked;
