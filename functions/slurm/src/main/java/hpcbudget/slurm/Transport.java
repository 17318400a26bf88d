package hpcbudget.slurm;

import hpcbudget.core.common.Text;
import hpcbudget.core.common.UnavailableException;

/** Runs the head-node script somewhere. */
public interface Transport {
    enum Verb {
        OBSERVE,
        APPLY;

        public String word() {
            return Text.word(this);
        }
    }

    /**
     * What the script printed.
     *
     * @throws UnavailableException if it failed, or its answer did not arrive whole
     */
    byte[] run(Verb verb, byte[] request);

    static UnavailableException scriptFailed(String standardError) {
        String said =
                Text.oneLine(standardError.strip().replace("hpcbudget: ", "").replace("\n", "; "));
        return new UnavailableException("The head node said: "
                + said.substring(0, Math.min(said.length(), 1000)).replaceFirst("\\.?$", "."));
    }
}
