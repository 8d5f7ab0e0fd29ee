/**
 * Everything between a shard's records and ConsumeKinesis's FlowFiles. Begin at BatchWriter, which chooses the Output.
 *
 * <p>Most classes serve RecordOutput alone. MessageReader reads a message, with JsonTreeReading as its short cut.
 * RecordSink writes the records to a RecordFile, under the schema that Layouts and SchemaCover choose. If the writer
 * fails, the batch is written again, and Rehearsal tries each message first.
 */
@NullMarked
package io.nifikinesis.processors.output;

import org.jspecify.annotations.NullMarked;
