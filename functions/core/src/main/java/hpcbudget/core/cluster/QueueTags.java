package hpcbudget.core.cluster;

import java.util.Map;
import java.util.Set;

/** Whose bill each queue's machines land on. */
public interface QueueTags {
    /** For a bill that is grouped by something other than a tag. */
    QueueTags UNKNOWN = Map::of;

    /** For each queue, the values of the group tag on its compute resources. */
    Map<String, Set<String>> byQueue();
}
