package hpcbudget.tests.slurm;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import hpcbudget.core.metering.rate.Resources;
import hpcbudget.slurm.sacct.Cells;
import hpcbudget.slurm.sacct.Durations;
import hpcbudget.tests.lab.BudgetedLab;
import hpcbudget.tests.lab.SlurmLab;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Fifty random jobs under each of four settings. {@code -Djobs.seed=N} draws others. */
@Tag("slow")
class VariedJobsOnSlurmTest {
    private static final long SEED = Long.getLong("jobs.seed", 14);
    private static final int JOBS = 50;
    private static final Map<String, Integer> BALANCES = Map.of("geo", 307, "tiny", 41);

    private enum Setting {
        NO_WEIGHTS,
        WEIGHTS_WITH_MEMORY,
        WHOLE_NODES,
        SITE_LIMITS
    }

    /** A time limit of 0 is none. */
    private record Job(String account, String partition, int cpus, int gpus, int memoryGb, int minutes, String more) {
        String options() {
            return "-A " + account + " -p " + partition + " -n " + cpus + " -t "
                    + (minutes == 0 ? "UNLIMITED" : minutes) + (gpus == 0 ? "" : " --gres=gpu:" + gpus)
                    + (memoryGb == 0 ? "" : " --mem=" + memoryGb + "G") + more;
        }
    }

    @TempDir
    private Path folder;

    @ParameterizedTest
    @EnumSource
    void quoteSaysWhichJobsALimitHoldsAndNoProtectedGroupStartsMoreThanItCanPayFor(Setting setting) {
        Random random = new Random(SEED * 10 + setting.name().hashCode());
        try (BudgetedLab lab = new BudgetedLab(folder)) {
            arrange(lab, setting);
            List<Boolean> held = new ArrayList<>();
            for (int count = 0; count < JOBS; count++) {
                held.add(submit(lab, draw(random), setting));
                if (random.nextInt(12) == 0) {
                    clear(lab);
                }
            }
            assertThat(Collections.frequency(held, true))
                    .as("jobs that were held")
                    .isBetween(JOBS / 10, JOBS * 9 / 10);
        }
    }

    private static void arrange(BudgetedLab lab, Setting setting) {
        lab.configure(
                switch (setting) {
                    case WEIGHTS_WITH_MEMORY -> BudgetedLab.RATES.replace("cpus:", "memoryGb: 256, cpus:");
                    case WHOLE_NODES -> BudgetedLab.RATES.replace("cpus: 64", "cpus: 64, wholeNode: true");
                    default -> BudgetedLab.RATES;
                });
        if (setting != Setting.NO_WEIGHTS) {
            lab.paste(lab.fix("Slurm does not count jobs by their price"));
        }
        if (setting == Setting.SITE_LIMITS) {
            lab.slurm()
                    .run(
                            "sacctmgr -i modify user news where account=geo set GrpTRES=cpu=9 && sacctmgr -i modify account bio set GrpTRES=gres/gpu=1");
        }
        lab.site().run("run").output();
        BALANCES.forEach((group, balance) -> lab.site()
                .run("adjust " + group + " " + (balance - 5760) + " --reason test")
                .output());
        BALANCES.keySet()
                .forEach(group -> assertThat(
                                lab.cycle(group).get("budgetProtected").asBoolean())
                        .isEqualTo(setting != Setting.NO_WEIGHTS));
    }

    private static Job draw(Random random) {
        String account = pick(random, "geo", "geo", "tiny", "bio");
        boolean gpu = random.nextInt(3) == 0;
        String qos = account.equals("geo") ? pick(random, "", " -q b2x-4", " -q b4x-4") : "";
        return new Job(
                account,
                gpu ? "gpu" : "main",
                pick(random, 1, 1, 1, 2, 3, 6),
                gpu ? pick(random, 0, 1, 1, 3) : 0,
                pick(random, 0, 0, 2, 48),
                pick(random, 0, 7, 7, 23, 23, 110, 110, 530, 1900),
                qos + pick(random, "", "", "", "", "", " --exclusive", " --array=1-2", " --array=1-2"));
    }

    /** Says whether a limit held it. One that finds its node full has not been judged, and is tried again on an empty cluster. */
    private static boolean submit(BudgetedLab lab, Job job, Setting setting) {
        boolean predicted = predictsAHold(lab, job);
        String id = lab.slurm().submit(job.options());
        String first = job.more().contains("array") ? id + "_1" : id;
        String outcome = await().atMost(Duration.ofSeconds(60))
                .pollInterval(Duration.ofMillis(300))
                .until(
                        () -> lab.slurm().job(first, "%T %r"),
                        state -> state.matches("RUNNING.*|PENDING (Assoc|Max|Resources).*"));
        if (outcome.endsWith("Resources")) {
            clear(lab);
            return submit(lab, job, setting);
        }
        boolean held = outcome.startsWith("PENDING");
        assertThat(predicted)
                .as(
                        "quote's forecast of a hold for %s, which is %s beside%n%s",
                        job.options(),
                        outcome,
                        lab.slurm().run("squeue -O jobid,account,qos,state,timelimit,tres-alloc:90"))
                .isEqualTo(held);
        lab.slurm().run("scancel --state=PENDING " + id);
        if (!held) {
            JsonNode group = lab.cycle(job.account());
            if (BALANCES.containsKey(job.account())
                    && group.get("budgetProtected").asBoolean()) {
                assertThat(runningCost(lab, job.account(), setting)).isLessThanOrEqualTo(BALANCES.get(job.account()));
            }
        }
        return held;
    }

    /** A job with no time limit has no price, so quote asks for a time, and says what would become of it without one. */
    private static boolean predictsAHold(BudgetedLab lab, Job job) {
        lab.site().write("job.sh", "#!/bin/sh\n#SBATCH " + job.options() + "\n");
        String quote = "quote job.sh --user " + SlurmLab.USER;
        if (job.minutes() == 0) {
            String refusal = lab.site().run(quote).err();
            assertThat(refusal).contains("the job has no time limit; give --time", "As of");
            return refusal.contains("it would wait");
        }
        return !lab.site().json(quote).get("fitsLimits").asBoolean();
    }

    /** What the account's jobs cost if they run to their time limits, from what Slurm gave them and without the product's pricing. */
    private static double runningCost(BudgetedLab lab, String account, Setting setting) {
        return lab.slurm()
                .run("squeue -h -r -t R -A " + account + " -O 'Partition:|,TimeLimit:|,tres-alloc:'")
                .lines()
                .map(line -> line.split("\\|", -1))
                .mapToDouble(job -> {
                    Resources has = Cells.resources(job[2].strip(), 1, 1);
                    double memory = setting == Setting.WEIGHTS_WITH_MEMORY ? has.memoryMb() / 262144.0 : 0;
                    double perHour = job[0].equals("gpu")
                            ? 256 * Math.max(memory, Math.max(has.cpus() / 28.0, has.gpus() / 4.0))
                            : setting == Setting.WHOLE_NODES ? 64 : 64 * Math.max(memory, has.cpus() / 64.0);
                    return perHour * Durations.seconds(job[1]) / 3600;
                })
                .sum();
    }

    private static void clear(BudgetedLab lab) {
        lab.slurm().cancelAll();
        lab.slurm().awaitAccounting();
        lab.site().run("run").output();
    }

    @SafeVarargs
    private static <T> T pick(Random random, T... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
