package io.nifikinesis.publish;

import io.nifikinesis.aws.AwsFailure;

/** What one attempt did with one entry. */
public sealed interface Answer permits PutOutcome.Stored, PutOutcome.Invalid, Answer.Rejected {

    record Rejected(AwsFailure failure) implements Answer {}
}
