package hpcbudget.tests;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noFields;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import hpcbudget.core.policy.PolicyStatus;
import hpcbudget.core.report.status.GroupStatus;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.lang.reflect.RecordComponent;
import java.time.Clock;
import java.time.Instant;
import java.time.InstantSource;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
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
    void packagesDependOnEachOtherInOneDirection() {
        slices().matching("hpcbudget.(*).(*)..").should().beFreeOfCycles().check(PRODUCT);
    }

    @Test
    void aGroupsStatusKeepsEveryKindOfStanding() {
        List<Class<?>> kept = Stream.of(GroupStatus.class.getRecordComponents())
                .<Class<?>>map(RecordComponent::getType)
                .toList();

        assertThat(PRODUCT.get(PolicyStatus.class).getAllSubclasses())
                .isNotEmpty()
                .allMatch(standing -> kept.contains(standing.reflect()));
    }

    @Test
    void theLambdaJarHoldsNoCommandLineAndNoSqlite() throws IOException {
        try (ZipFile jar = new ZipFile(
                Shell.ROOT.resolve("functions/aws/target/hpcbudget-lambda.jar").toFile())) {
            assertThat(jar.stream().map(ZipEntry::getName))
                    .contains("hpcbudget/aws/Handler.class")
                    .noneMatch(name -> name.matches("(hpcbudget/cli|picocli|org/sqlite)/.*"));
        }
    }
}
