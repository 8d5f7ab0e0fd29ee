package io.nifikinesis.realnifi;

/** A message that NiFi shows on a component. The level is INFO, WARNING or ERROR. */
public record Bulletin(String level, String source, String message) {}
