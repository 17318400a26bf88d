package hpcbudget.tests.portal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import hpcbudget.formats.input.ClasspathText;
import hpcbudget.tests.lab.JsonHttp;
import hpcbudget.tests.lab.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.openqa.selenium.By;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;

/** Debian's Chromium, which can reach only loopback. */
final class Browser implements AutoCloseable {
    private static final Path PICTURES = Shell.ROOT.resolve("tests/target/pages");

    private final Path downloads;
    private final ChromeDriver driver;

    Browser(Path folder) {
        downloads = folder.resolve("downloads");
        ChromeOptions options = new ChromeOptions()
                .setBinary("/usr/bin/chromium")
                .addArguments(
                        "--headless",
                        "--no-sandbox",
                        "--disable-gpu",
                        "--disable-dev-shm-usage",
                        "--hide-scrollbars",
                        "--no-proxy-server",
                        "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost");
        options.setExperimentalOption("prefs", Map.of("download.default_directory", downloads.toString()));
        driver = new ChromeDriver(
                new ChromeDriverService.Builder()
                        .usingDriverExecutable(Path.of("/usr/bin/chromedriver").toFile())
                        .withTimeout(Duration.ofMinutes(1))
                        .build(),
                options);
        driver.manage().timeouts().scriptTimeout(Duration.ofMinutes(2));
        resize(1200, 900);
    }

    Browser open(String url) {
        driver.get(url);
        return this;
    }

    /** Opens a page as nobody, and tells the provider who is there. */
    Browser signIn(String url, Map<String, Object> claims) {
        forget().open(url);
        driver.findElement(By.name("username")).sendKeys("subject");
        driver.executeScript("document.forms[0].claims.value = arguments[0]", JsonHttp.json(claims));
        return press("Sign in");
    }

    Browser forget() {
        driver.executeCdpCommand("Network.clearBrowserCookies", Map.of());
        return this;
    }

    Browser withoutScripts() {
        driver.executeCdpCommand("Network.enable", Map.of());
        driver.executeCdpCommand("Network.setBlockedURLs", Map.of("urls", List.of("*.js")));
        return this;
    }

    Browser follow(String link) {
        return leaveBy(driver.findElement(By.partialLinkText(link)));
    }

    Browser press(String button) {
        return leaveBy(driver.findElement(By.xpath("//button[.='" + button + "']")));
    }

    /** Fills in the form that has that button, after unfolding it, and sends it. */
    Browser send(String button, String... namesAndValues) {
        WebElement form = driver.findElement(By.xpath("//form[button='" + button + "']"));
        form.findElements(By.xpath("../self::details[not(@open)]/summary")).forEach(WebElement::click);
        for (int index = 0; index < namesAndValues.length; index += 2) {
            driver.executeScript(
                    "arguments[0].value = arguments[1]",
                    form.findElement(By.name(namesAndValues[index])),
                    namesAndValues[index + 1]);
        }
        return leaveBy(form.findElement(By.tagName("button")));
    }

    /** Loads the page again until it says so. */
    Browser until(String text) {
        await().pollInSameThread()
                .atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(500))
                .untilAsserted(() -> {
                    driver.navigate().refresh();
                    assertThat(text()).contains(text);
                });
        return this;
    }

    String download(String link, String file) {
        driver.findElement(By.linkText(link)).click();
        await().atMost(Duration.ofMinutes(1)).until(() -> Files.exists(downloads.resolve(file)));
        return Shell.read(downloads.resolve(file));
    }

    String text() {
        return driver.findElement(By.tagName("body")).getText();
    }

    /** The rows of the table that has that name, each on one line. */
    List<String> rows(String table) {
        return driver.findElements(By.cssSelector("table[aria-label='" + table + "'] tbody tr")).stream()
                .map(row -> row.getText().replaceAll("\\s+", " "))
                .toList();
    }

    boolean has(String selector) {
        return !driver.findElements(By.cssSelector(selector)).isEmpty();
    }

    /** At a desktop's and a phone's width: what axe finds serious, and whether the page is too wide. It leaves a picture of each in target/pages. */
    List<String> faults(String name) throws IOException {
        List<String> faults = new ArrayList<>();
        driver.executeScript(ClasspathText.text(Browser.class, "/axe.min.js"));
        for (int width : List.of(375, 1200)) {
            resize(width, 100);
            resize(width, ((Number) driver.executeScript("return document.documentElement.scrollHeight")).intValue());
            Files.write(
                    Files.createDirectories(PICTURES).resolve(name + "-" + width + ".png"),
                    driver.getScreenshotAs(OutputType.BYTES));
            List<?> found = (List<?>) driver.executeAsyncScript("""
        axe.run({resultTypes: ["violations"]}).then(({violations}) => arguments[0]([
          ...violations.filter(each => ["serious", "critical"].includes(each.impact)).map(each => each.id + " " + each.nodes[0].html),
          ...document.documentElement.scrollWidth > document.documentElement.clientWidth ? ["it scrolls sideways"] : [],
          ...performance.getEntriesByType("resource").map(each => each.name).filter(url => !url.startsWith(origin))]))
        """);
            found.forEach(fault -> faults.add(name + " at " + width + ": " + fault));
        }
        resize(1200, 900);
        return faults;
    }

    @Override
    public void close() {
        driver.quit();
    }

    private void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    private Browser leaveBy(WebElement element) {
        driver.executeScript("window.left = true");
        element.click();
        await().pollInSameThread()
                .ignoreExceptions()
                .atMost(Duration.ofMinutes(1))
                .until(() -> Boolean.TRUE.equals(
                        driver.executeScript("return !window.left && document.readyState == 'complete'")));
        return this;
    }
}
