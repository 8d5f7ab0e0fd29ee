/** Local Kinesis and Firehose services, and helpers for TestRunner tests. Start at {@link io.nifikinesis.testkit.LocalAws}. */
@NullMarked
package io.nifikinesis.testkit;

import org.jspecify.annotations.NullMarked;
