package io.lakesync.cli.tuning;

/**
 * One line of what {@code lakesync init} says about its tuning.
 *
 * @param reason a clause that follows "because"
 */
public record ExplainedChoice(String topic, String choice, String reason) {}
