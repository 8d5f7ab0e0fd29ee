/** What a sandbox NiFi needs besides the product: stand-ins for parts of NiFi's distribution, and test processors. */
@NullMarked
package io.nifikinesis.standins;

import org.jspecify.annotations.NullMarked;
