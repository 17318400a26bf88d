/** Keeps the record of machines up to date from what EC2 and the head node say of instances. */
@NullMarked
package hpcbudget.core.metering.instance;

import org.jspecify.annotations.NullMarked;
