package io.nifikinesis.processors.put;

import io.nifikinesis.aws.AwsClients;
import io.nifikinesis.aws.StreamRef;
import io.nifikinesis.processors.Attributes;
import io.nifikinesis.publish.FirehoseService;
import io.nifikinesis.publish.KinesisService;
import io.nifikinesis.publish.Service;
import org.apache.nifi.components.PropertyDescriptor;

/** How the two services differ in NiFi's terms. */
public enum Target {
    STREAM(
            PutProperties.STREAM,
            "kinesis",
            Attributes.SEQUENCE_NUMBER,
            Attributes.ERROR_CODE,
            Attributes.ERROR_MESSAGE),
    FIREHOSE(
            PutProperties.DELIVERY_STREAM,
            "firehose",
            Attributes.FIREHOSE_RECORD_ID,
            Attributes.FIREHOSE_ERROR_CODE,
            Attributes.FIREHOSE_ERROR_MESSAGE);

    @SuppressWarnings("ImmutableEnumChecker") // Descriptors are immutable.
    final PropertyDescriptor nameProperty;

    final String scheme;
    final String idAttribute;
    final String codeAttribute;
    final String messageAttribute;

    Target(
            PropertyDescriptor nameProperty,
            String scheme,
            String idAttribute,
            String codeAttribute,
            String messageAttribute) {
        this.nameProperty = nameProperty;
        this.scheme = scheme;
        this.idAttribute = idAttribute;
        this.codeAttribute = codeAttribute;
        this.messageAttribute = messageAttribute;
    }

    /** Throws IllegalArgumentException, with the remedy, if the text names no stream. */
    StreamRef parse(String name) {
        return this == STREAM ? StreamRef.parse(name) : FirehoseService.deliveryStream(name);
    }

    Service service(AwsClients clients) {
        return this == STREAM ? new KinesisService(clients.kinesis()) : new FirehoseService(clients.firehose());
    }

    /** No setting lets a larger message through, so none is ever read into memory. */
    int maxMessageBytes() {
        return this == STREAM ? KinesisService.MAX_BYTES : FirehoseService.MAX_RECORD_BYTES;
    }
}
