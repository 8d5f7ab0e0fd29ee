/** Clients, credentials, stream names and the classes of AWS errors. */
@NullMarked
package io.nifikinesis.aws;

import org.jspecify.annotations.NullMarked;
