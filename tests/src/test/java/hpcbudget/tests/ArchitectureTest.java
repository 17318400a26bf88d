package hpcbudget.tests;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.Architectures;
import hpcbudget.core.store.RecordType;
import hpcbudget.core.store.Write;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.Map;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
    private static final String REPOSITORY = ".*Repository(\\$.*)?";
    private static final JavaClasses PRODUCT = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("hpcbudget");

    @Test
    void theCoreKnowsNoLibraryAndDoesNoInputOrOutput() {
        classes()
                .that()
                .resideInAPackage("hpcbudget.core..")
                .should()
                .onlyDependOnClassesThat()
                .resideInAnyPackage(
                        "hpcbudget.core..", "java.lang..", "java.util..", "java.time..", "java.math", "org.jspecify..")
                .check(PRODUCT);
    }

    @Test
    void theCoreReadsNoClockAndHoldsNoFloatingPoint() {
        noClasses()
                .that()
                .resideInAPackage("hpcbudget.core..")
                .should()
                .callMethod(Instant.class, "now")
                .orShould()
                .callMethod(LocalDate.class, "now")
                .orShould()
                .callMethod(InstantSource.class, "system")
                .orShould()
                .dependOnClassesThat()
                .belongToAnyOf(System.class, Clock.class, Double.class)
                .check(PRODUCT);
        noFields()
                .that()
                .areDeclaredInClassesThat()
                .resideInAPackage("hpcbudget.core..")
                .should()
                .haveRawType(double.class)
                .check(PRODUCT);
    }

    @Test
    void eachPackageOfTheCoreImportsOnlyThoseListedForIt() {
        Map<String, String> mayImport = Map.of(
                "common",
                "",
                "store",
                "common",
                "group",
                "common",
                "cluster",
                "common store group",
                "metering",
                "common store group cluster",
                "ledger",
                "common store metering",
                "policy",
                "common group cluster metering ledger",
                "report",
                "common group cluster metering ledger policy",
                "app",
                "common store group cluster metering ledger policy report");
        Architectures.LayeredArchitecture layers =
                Architectures.layeredArchitecture().consideringOnlyDependenciesInLayers();
        for (String name : mayImport.keySet()) {
            layers = layers.layer(name).definedBy("hpcbudget.core." + name + "..");
        }
        for (Map.Entry<String, String> layer : mayImport.entrySet()) {
            layers = layer.getValue().isEmpty()
                    ? layers.whereLayer(layer.getKey()).mayNotAccessAnyLayer()
                    : layers.whereLayer(layer.getKey())
                            .mayOnlyAccessLayers(layer.getValue().split(" "));
        }
        layers.ensureAllClassesAreContainedInArchitecture().check(PRODUCT.that(resideInAPackage("hpcbudget.core..")));
    }

    @Test
    void noPackagesFormACycleAtAnyDepth() {
        slices().matching("hpcbudget.(**)").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void policiesDoNotImportEachOther() {
        slices().matching("hpcbudget.core.policy.(*)..")
                .should()
                .notDependOnEachOther()
                .check(PRODUCT);
    }

    @Test
    void theCoreNamesAParticularPolicyInFewPlaces() {
        noClasses()
                .that()
                .resideInAPackage("hpcbudget.core..")
                .and()
                .resideOutsideOfPackages("..core.policy..", "..report.view", "..app.repository", "..app.service")
                .and()
                .haveNameNotMatching(".*\\.app\\.(Policies|Settings|Exports)(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("hpcbudget.core.policy.*..")
                .check(PRODUCT);
    }

    @Test
    void onlyRepositoriesUseTheStore() {
        noClasses()
                .that()
                .resideInAPackage("hpcbudget.core..")
                .and()
                .resideOutsideOfPackages("..core.store", "..core.app..")
                .and()
                .haveNameNotMatching(REPOSITORY)
                .should()
                .dependOnClassesThat()
                .resideInAPackage("..core.store")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAnyPackage("..app.cycle", "..app.service", "..app.doctor")
                .should()
                .dependOnClassesThat()
                .belongToAnyOf(RecordType.class, Write.class)
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAnyPackage("..core.group..", "..core.policy..", "..core.report..")
                .should()
                .dependOnClassesThat()
                .haveNameMatching(REPOSITORY)
                .check(PRODUCT);
    }

    @Test
    void commandsUseNeitherTheStoreNorARepository() {
        noClasses()
                .that()
                .resideInAPackage("hpcbudget.cli.command..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("..core.store", "..formats.store", "..app.repository")
                .orShould()
                .dependOnClassesThat()
                .haveNameMatching(REPOSITORY)
                .check(PRODUCT);
    }

    @Test
    void storedAndPublicNamesLiveInTheirOwnPackages() {
        classes()
                .that()
                .areRecords()
                .and()
                .haveSimpleNameStartingWith("Stored")
                .should()
                .resideInAPackage("..formats.stored")
                .check(PRODUCT);
        noClasses()
                .that()
                .resideInAPackage("hpcbudget.cli.command..")
                .should()
                .beRecords()
                .check(PRODUCT);
        assertThat(PRODUCT.that(resideInAPackage("..formats.api")).stream()
                        .filter(JavaClass::isRecord)
                        .flatMap(type -> type.getFields().stream())
                        .flatMap(field -> field.getAllInvolvedRawTypes().stream())
                        .map(JavaClass::getPackageName))
                .contains("hpcbudget.core.common")
                .noneMatch(name -> name.matches("hpcbudget\\.core\\.(?!common).*"));
    }

    @Test
    void everyPackageSaysWhatBelongsInIt() {
        assertThat(PRODUCT.stream().map(JavaClass::getPackage).distinct())
                .allMatch(each -> each.tryGetPackageInfo().isPresent());
    }

    @Test
    void theLambdaJarFitsAndHoldsNoCommandLineAndNoSqlite() throws IOException {
        try (ZipFile jar = new ZipFile(
                Shell.ROOT.resolve("functions/aws/target/hpcbudget-lambda.jar").toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .contains("hpcbudget/aws/Handler.class")
                    .noneMatch(name -> name.matches("(hpcbudget/cli|picocli|org/sqlite)/.*"));
            assertThat(jar.stream().mapToLong(ZipEntry::getSize).sum())
                    .as("bytes unpacked, of the 262,144,000 that Lambda allows")
                    .isLessThan(220_000_000);
        }
    }
}
