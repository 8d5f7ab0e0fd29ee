/**
 * The benchmark. {@link ReadingCases}, {@link WritingCases} and {@link DeadLetterCases} list what is timed. A {@link Rig} sets one contender up and stages its work, {@link
 * Rounds} times it, and {@link Report} and {@link Chart} show the results against the {@link Target}s.
 */
@NullMarked
package io.nifikinesis.bench;

import org.jspecify.annotations.NullMarked;
