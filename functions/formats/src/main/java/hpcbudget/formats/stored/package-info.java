/**
 * The stored format. Each record here is what one kind of thing looks like in the store, and its component names, their
 * order and its enum constants never change. MapStruct writes the code between these and the core's types, and fails the
 * build if either side has a component that the other lacks, so the core can be renamed without harm to a store.
 */
@NullMarked
package hpcbudget.formats.stored;

import org.jspecify.annotations.NullMarked;
