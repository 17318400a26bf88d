/**
 * The YAML configuration. Each key is declared once, as a {@link Key} in a section under {@link RootSection}. The
 * reading, the JSON Schema and the reference page all follow from that.
 */
@NullMarked
package hpcbudget.formats.config;

import org.jspecify.annotations.NullMarked;
