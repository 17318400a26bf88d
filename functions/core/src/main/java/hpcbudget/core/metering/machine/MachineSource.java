package hpcbudget.core.metering.machine;

import java.util.List;

/** A list of whole machines, such as a file. Each corrects what is on record for the same run. */
public interface MachineSource {
    /** Throws {@link hpcbudget.core.common.UnavailableException} if they could not be read. */
    List<Machine> read();
}
