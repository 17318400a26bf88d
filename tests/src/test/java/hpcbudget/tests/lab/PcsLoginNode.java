package hpcbudget.tests.lab;

import java.nio.file.Path;

/**
 * A real Slurm as a login node of PCS sees it. Its commands find the cluster by themselves, and the
 * {@code slurm.conf} that the controller names is on another machine.
 */
public final class PcsLoginNode {
    public static final String CLUSTER_ID = "pcs_c1uster0001";
    public static final String GROUP_ID = "pcs_1og1n00001";

    private final Path slurm;
    private final Path sharedFolder;

    public PcsLoginNode(SlurmLab lab) {
        slurm = lab.folder().resolveSibling("slurm-24.11");
        sharedFolder = lab.folder().resolveSibling("shared");
        lab.run("""
            mkdir -p -m 755 %1$s/bin %2$s
            for command in sacct sacctmgr scancel scontrol squeue sshare; do
              cat >%1$s/bin/$command <<END
            #!/bin/bash
            set -o pipefail
            export SLURM_CONF=\\${SLURM_CONF-$SLURM_CONF}
            $(command -v $command) "\\$@" | sed 's|^\\(SLURM_CONF  *= \\).*|\\1/on/the/controller/slurm.conf|'
            END
              chmod 755 %1$s/bin/$command
            done
            """.formatted(slurm, sharedFolder));
    }

    /** The folder of this version of Slurm, which has no {@code etc}. */
    Path slurm() {
        return slurm;
    }

    public Path sharedFolder() {
        return sharedFolder;
    }
}
