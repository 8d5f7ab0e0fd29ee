package io.nifikinesis.flows;

import io.nifikinesis.flows.Settings.Service;

/** How a flow's processors reach AWS: one credentials service and one Region for all. */
record Aws(Service credentials) {

    static Aws withOwnCredentials(Canvas canvas) {
        return new Aws(canvas.service(
                Extension.CREDENTIALS,
                new Settings()
                        .set("default-credentials", Parameter.DEFAULT_CREDENTIALS)
                        .set("Access Key", Parameter.ACCESS_KEY)
                        .set("Secret Key", Parameter.SECRET_KEY)));
    }

    static Aws withEnclosingCredentials(Canvas canvas) {
        return new Aws(canvas.externalService(Extension.CREDENTIALS));
    }

    Settings stream(Parameter name) {
        return new Settings()
                .set("Stream Name", name)
                .set("AWS Credentials Provider Service", credentials)
                .set("Region", Parameter.REGION)
                .set("Endpoint Override URL", Parameter.KINESIS_ENDPOINT);
    }

    /** For PutKinesisStream: each FlowFile goes out under the key that it was read with. */
    Settings streamWithOriginalKeys(Parameter name) {
        return stream(name).set("Stream Partition Key", "${aws.kinesis.partition.key}");
    }
}
