package io.nifikinesis.systemtests;

import static io.nifikinesis.realnifi.Patience.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.nifikinesis.demo.LocalParameters;
import io.nifikinesis.realnifi.Checkout;
import io.nifikinesis.realnifi.Group;
import io.nifikinesis.realnifi.Launch;
import io.nifikinesis.realnifi.Node;
import io.nifikinesis.realnifi.StandIns;
import io.nifikinesis.testkit.LocalAws;
import io.nifikinesis.testkit.LocalStream;
import io.nifikinesis.testkit.StoredRecord;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.Isolated;

/** A new user's first minutes, by mouse and keyboard. Screenshots go to target/browser. */
@Tag("long")
@Isolated
class BrowserIT {
    private static final String DIALOG = "(//mat-dialog-container)[last()]";

    @Test
    void installUploadStartAndFindADeadLetter(@TempDir Path downloads) throws IOException {
        Path flowFile = Files.writeString(
                downloads.resolve("dlq-to-stream.json"), StandIns.swapInto(Checkout.flow("dlq-to-stream")));
        try (LocalAws aws = LocalAws.start();
                Node nifi = Node.start(Launch.in(SharedServers.TARGET.resolve("nifi-for-browser"))
                        .quickStart()
                        .withoutProduct());
                Browser browser = new Browser(SharedServers.TARGET.resolve("browser"))) {
            LocalStream dlq = aws.kinesis().createStream("orders-dlq", 1);
            StoredRecord broken = aws.kinesis().createStream("orders", 1).put("order-7", "{\"cut\":");
            nifi.install(Checkout.productNar());

            browser.open(nifi.api().ui());
            findOurProcessors(browser);
            upload(browser, flowFile);
            Group flow = await("the upload")
                    .ignoreException(IllegalArgumentException.class)
                    .until(() -> nifi.api().root().group("dlq-to-stream"), found -> true);

            browser.open(flow.ui());
            setParameters(
                    browser,
                    LocalParameters.kinesis(
                            aws.endpoint(), Map.of("Source Stream", "orders", "DLQ Stream", "orders-dlq")));
            browser.open(flow.ui());
            browser.canvasMenu("Enable All Controller Services");
            await("a valid flow").until(() -> flow.validationErrors().isEmpty());
            browser.canvasMenu("Start");
            await("the dead letter's event")
                    .until(() -> !flow.processor("Send dead letters")
                            .events("SEND", 1)
                            .isEmpty());

            assertThat(readSendEvent(browser))
                    .contains(
                            "cut off",
                            broken.sequenceNumber(),
                            dlq.records().getFirst().sequenceNumber());

            browser.open(nifi.api()
                    .ui()
                    .resolve(
                            "#/documentation/Processor/io.nifikinesis/nifi-kinesis-nar/%s/io.nifikinesis.processors.ConsumeKinesis"
                                    .formatted(Checkout.version())));
            browser.click("//additional-details//mat-expansion-panel-header");
            browser.read("//additional-details//markdown", "shard");
            browser.screenshot("additional-details");
        }
    }

    private static void findOurProcessors(Browser browser) {
        browser.dragOntoCanvas("icon-processor");
        browser.type(DIALOG + "//input", "nifi-kinesis");
        browser.click(DIALOG + "//td[normalize-space()='ConsumeKinesis']");
        assertThat(browser.read(DIALOG, "nifi-kinesis: "))
                .contains("PutKinesisStream", "PutKinesisRecord", "PutKinesisFirehose", "PublishSnowpipeStreaming");
        browser.screenshot("add-processor");
        browser.press("Cancel");
    }

    private static void upload(Browser browser, Path flow) {
        await("the dialog to close").until(browser::hasNoDialog);
        browser.dragOntoCanvas("icon-group");
        browser.chooseFile(flow);
        browser.press("Add");
    }

    private static void setParameters(Browser browser, Map<String, String> parameters) {
        browser.canvasMenu("Parameters");
        browser.click("//*[@role='tab'][normalize-space()='Parameters']");
        parameters.forEach((name, value) -> {
            browser.click("//parameter-table//tr[.//*[@title='%s']]//button".formatted(name));
            browser.press("Edit");
            browser.type(
                    "//form[@class[contains(.,'edit-parameter-form')]]//textarea[@formcontrolname='value']", value);
            browser.press("Ok");
        });
        browser.screenshot("parameters");
        browser.press("Apply");
        browser.press("Close");
    }

    private static String readSendEvent(Browser browser) {
        browser.processorMenu("Send dead letters", "View Data Provenance");
        browser.click("//tr[td[normalize-space()='SEND']]//button");
        browser.press("View Details");
        String event = browser.read(DIALOG, "Reason");
        browser.screenshot("dead-letter");
        return event;
    }
}
