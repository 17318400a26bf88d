package hpcbudget.cdk;

import io.github.cdklabs.cdknag.AwsSolutionsChecks;
import java.util.Optional;
import software.amazon.awscdk.App;
import software.amazon.awscdk.Aspects;

/** What {@code cdk} runs. */
public final class HpcBudgetApp {
    private HpcBudgetApp() {}

    public static void main(String[] arguments) {
        App app = new App();
        try {
            define(app);
        } catch (IllegalArgumentException e) {
            System.err.println("error: " + e.getMessage());
            System.exit(2);
        }
        app.synth();
    }

    static HpcBudgetStack define(App app) {
        Aspects.of(app).add(new AwsSolutionsChecks());
        return new HpcBudgetStack(
                app,
                StackOptions.from(key ->
                        Optional.ofNullable(app.getNode().tryGetContext(key)).map(Object::toString)));
    }
}
