/**
 * A real NiFi for the demo, the system tests and the benchmarks. {@link io.nifikinesis.realnifi.Node} and
 * {@link io.nifikinesis.realnifi.Cluster} run it; {@link io.nifikinesis.realnifi.NiFi} is the way into its REST API.
 */
@NullMarked
package io.nifikinesis.realnifi;

import org.jspecify.annotations.NullMarked;
