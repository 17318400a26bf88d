package hpcbudget.tests.lab;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The demo takes a quarter of a minute of a core, so the processes of one build run it once and each takes a copy. */
public final class DemoSite {
    public static final String COMMAND = "demo --out .";

    private DemoSite() {}

    public static CliSandbox copyTo(Path folder) {
        Path demo = OncePerBuild.folder(
                "demo", out -> new CliSandbox(out).run(COMMAND).output());
        Shell.run(folder, Map.of(), "", List.of("cp", "-a", demo + "/.", ".")).output();
        return new CliSandbox(folder);
    }
}
