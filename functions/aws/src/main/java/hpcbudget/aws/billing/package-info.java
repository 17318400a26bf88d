/** The bill and the prices, from Cost Explorer and the Price List. */
@NullMarked
package hpcbudget.aws.billing;

import org.jspecify.annotations.NullMarked;
