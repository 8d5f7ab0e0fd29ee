package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.openqa.selenium.By;
import org.openqa.selenium.ImmutableCapabilities;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebDriverException;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.remote.RemoteWebDriver;

/** NiFi's UI in headless Chromium. Elements are named by XPath, and each step is repeated until the page takes it. */
final class Browser implements AutoCloseable {
    private static final Pattern PORT = Pattern.compile("successfully on port (\\d+)");

    /** A place in the window where the canvas is empty. */
    private static final int CORNER_X = 1790;

    private static final int CORNER_Y = 105;

    private final Path folder;
    private final Process chromedriver;
    private final RemoteWebDriver driver;

    /** Screenshots go into the folder. */
    Browser(Path folder) throws IOException {
        this.folder = Files.createDirectories(folder);
        Path log = folder.resolve("chromedriver.log");
        try {
            chromedriver = new ProcessBuilder("chromedriver", "--port=0")
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new IOException("This test needs chromedriver on the PATH: apt install chromium chromium-driver", e);
        }
        try {
            Matcher port = await("chromedriver").until(() -> PORT.matcher(Files.readString(log, UTF_8)), Matcher::find);
            driver = new RemoteWebDriver(
                    URI.create("http://127.0.0.1:" + port.group(1)).toURL(),
                    new ImmutableCapabilities("goog:chromeOptions", Map.of("args", flags())));
        } catch (RuntimeException e) {
            chromedriver.destroy();
            throw e;
        }
    }

    void open(URI page) {
        driver.get("about:blank");
        driver.get(page.toString());
    }

    void click(String xpath) {
        on(xpath, WebElement::click);
    }

    /** The last button with this text, which is the one in the topmost dialog or menu. */
    void press(String text) {
        click("(//button[not(@disabled)][normalize-space()='%s'])[last()]".formatted(text));
    }

    void type(String xpath, String text) {
        on(xpath, field -> {
            field.clear();
            field.sendKeys(text);
        });
    }

    void chooseFile(Path file) {
        on("//input[@type='file']", input -> input.sendKeys(file.toString()));
    }

    /** Drags an item of the toolbar, such as {@code icon-group}, onto the canvas. */
    void dragOntoCanvas(String icon) {
        on(
                "//new-canvas-item[@iconclass='%s']//button[not(@disabled)]".formatted(icon),
                item -> new Actions(driver)
                        .clickAndHold(item)
                        .moveByOffset(20, 100)
                        .moveToLocation(800, 500)
                        .release()
                        .perform());
    }

    void canvasMenu(String item) {
        menu(
                "//*[contains(@class,'processor-name')]",
                item,
                unused -> new Actions(driver).moveToLocation(CORNER_X, CORNER_Y));
    }

    void processorMenu(String processor, String item) {
        menu(
                "//*[contains(@class,'processor-name')][contains(.,'%s')]".formatted(processor),
                item,
                name -> new Actions(driver).moveToElement(name));
    }

    /** Waits until the element's text has these words, and returns all of it. */
    String read(String xpath, String words) {
        return await(words + " in " + xpath)
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .until(() -> driver.findElement(By.xpath(xpath)).getText(), text -> text.contains(words));
    }

    boolean hasNoDialog() {
        return driver.findElements(By.className("cdk-overlay-backdrop")).isEmpty();
    }

    void screenshot(String name) {
        try {
            Files.write(folder.resolve(name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public void close() {
        try {
            screenshot("last");
            driver.quit();
        } finally {
            chromedriver.descendants().forEach(ProcessHandle::destroy);
            chromedriver.destroy();
        }
    }

    private void menu(String xpath, String item, Function<WebElement, Actions> pointAt) {
        on(xpath, element -> {
            pointAt.apply(element).contextClick().perform();
            driver.findElement(By.xpath("//*[contains(@class,'context-menu-item-text')][@title='%s']".formatted(item)))
                    .click();
        });
    }

    private void on(String xpath, Consumer<WebElement> step) {
        await(xpath)
                .ignoreExceptionsInstanceOf(WebDriverException.class)
                .untilAsserted(() -> step.accept(driver.findElement(By.xpath(xpath))));
    }

    private static List<String> flags() {
        List<String> flags = new ArrayList<>(List.of(
                "--headless",
                "--window-size=1800,1100",
                "--force-prefers-reduced-motion",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync"));
        // Chromium does not start as root with its sandbox on.
        if (System.getProperty("user.name").equals("root")) {
            flags.add("--no-sandbox");
        }
        return flags;
    }
}
