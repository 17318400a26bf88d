package hpcbudget.tests.lab;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

class SlurmLabTest {
    @Test
    void aRestartReplacesTheControllerAndEndsNoProcessThatIsNamedByWhatIsLeftInThePidFile() throws Exception {
        Process bystander = new ProcessBuilder("sleep", "600").start();
        try (SlurmLab slurm = new SlurmLab()) {
            Path pidFile = slurm.folder().resolve("run/slurmctld.pid");
            String before = Shell.read(pidFile).strip();
            Shell.write(pidFile, before + "\n" + bystander.pid() + "\n");

            slurm.restartController();

            assertThat(bystander.isAlive()).isTrue();
            assertThat(Shell.read(pidFile).strip()).matches("\\d+").isNotEqualTo(before);
            assertThat(slurm.run("scontrol ping")).contains("UP");
        } finally {
            bystander.destroy();
        }
    }
}
